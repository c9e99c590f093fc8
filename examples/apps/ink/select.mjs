// Ink UI's Select and then its MultiSelect, which look the same until an item is ticked. It prints the answers.

import { MultiSelect, Select } from "@inkjs/ui";
import { render, Text } from "ink";
import { createElement as h, useState } from "react";

const optionsOf = (...labels) => labels.map((label) => ({ label, value: label }));
const FRAMEWORKS = optionsOf("React", "Vue", "Svelte");
const TOOLS = optionsOf("ESLint", "Prettier", "Vitest", "Docker");

function Questions() {
  const [framework, setFramework] = useState();
  const [tools, setTools] = useState();
  if (!framework) return h(Select, { options: FRAMEWORKS, onChange: setFramework });
  if (!tools) return h(MultiSelect, { options: TOOLS, defaultValue: ["Prettier"], onSubmit: setTools });
  return h(Text, null, `answers: ${framework} ${tools.join(" ")}.`);
}

render(h(Questions));
