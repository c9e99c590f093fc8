import { Box, Text, useInput } from "ink";
import { createElement as h, useState } from "react";

export function Field({ title, placeholder = "", onDone }) {
  const [text, setText] = useState("");
  const [missing, setMissing] = useState(false);
  useInput((input, key) => {
    setMissing(key.return && !text);
    if (key.return && text) onDone(text);
    else if (key.backspace || key.delete) setText((old) => old.slice(0, -1));
    else if (!key.return) setText((old) => old + input);
  });
  return h(
    Box,
    { flexDirection: "column" },
    h(Text, null, `${title}: `, text || h(Text, { dimColor: true }, placeholder)),
    missing && h(Text, { color: "red" }, `A ${title.split(" ").at(-1).toLowerCase()} is required`),
  );
}

export function List({ title, items, multiple, onDone }) {
  const [at, setAt] = useState(0);
  const [checked, setChecked] = useState([]);
  useInput((input, key) => {
    if (key.downArrow) setAt((at + 1) % items.length);
    if (key.upArrow) setAt((at + items.length - 1) % items.length);
    if (input === " ") setChecked(items.filter((item, index) => checked.includes(item) !== (index === at)));
    if (key.return) onDone(multiple ? checked.join(", ") || "none" : items[at]);
  });
  const rows = items.map((item, index) => {
    const box = multiple ? (checked.includes(item) ? "◉ " : "◯ ") : "";
    return h(
      Text,
      { key: item, color: index === at ? "cyan" : undefined },
      index === at ? "❯ " : "  ",
      box,
      item,
    );
  });
  return h(Box, { flexDirection: "column" }, h(Text, { bold: true }, title), rows);
}
