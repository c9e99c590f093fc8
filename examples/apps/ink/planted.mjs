// A sound menu. Its argument names one fault to plant, for the tests of audit and explore.
import { Box, render, Text, useApp, useInput } from "ink";
import { createElement, useState } from "react";

const FAULT = process.argv.at(-1);
const ITEMS = ["Espresso", "Flat white", "Green tea", "Hot chocolate"];

function order(item) {
  if (item !== "Green tea") return;
  if (FAULT === "crash") throw new Error("no tea");
  if (FAULT === "forbidden") console.log("Your order: undefined");
  while (FAULT === "hang");
}

function Menu() {
  const { exit } = useApp();
  const [current, setCurrent] = useState(0);
  const [isLoading, setLoading] = useState(false);
  useInput((input, key) => {
    if (input === "q") exit();
    if (key.return) order(ITEMS[current]);
    if (key.downArrow) setCurrent(Math.min(current + 1, ITEMS.length - 1));
    if (key.upArrow) setCurrent(Math.max(current - 1, 0));
    if (FAULT === "flicker") {
      setLoading(true);
      setTimeout(setLoading, 80, false);
    }
  });
  const hasColour = FAULT === "no_color" || !process.env.NO_COLOR;
  const title = createElement(Text, { color: hasColour ? "red" : undefined }, "Choose a drink");
  const row = (item, index) => createElement(Text, { key: item }, `${index === current ? ">" : " "} ${item}`);
  return createElement(Box, { flexDirection: "column" }, title, isLoading ? [] : ITEMS.map(row));
}

// It turns the mouse on, and has to turn it off on every way out.
const mouseOff = () => process.stdout.write("\x1b[?1000l");
process.stdout.write("\x1b[?1000h");
if (FAULT !== "interrupt") process.on("exit", mouseOff);
if (FAULT !== "terminate") process.on("SIGTERM", () => process.exit(143));
render(createElement(Menu));
