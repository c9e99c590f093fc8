// Asks for a tag with ink-text-input, which has no End key and takes Delete for Backspace. The argument is the default.

import { Box, render, Text } from "ink";
import { UncontrolledTextInput } from "ink-text-input";
import { createElement as h } from "react";

function onSubmit(tag) {
  app.unmount();
  console.log("answers:", JSON.stringify(tag));
}

const field = h(UncontrolledTextInput, { initialValue: process.argv[2], placeholder: "stable", onSubmit });
const app = render(h(Box, null, h(Text, null, "Dist tag: "), field));
