// An Ink wizard that pretends to create a project: a name, a template, features and a confirmation.

import { Box, render, Text, useApp, useStdout } from "ink";
import { createElement as h, useEffect, useState } from "react";
import { Field, List } from "./prompts.mjs";

const TEMPLATES = ["Library", "Web server", "Command line", "日本語のアプリ"];
const FEATURES = ["Linting", "Tests", "Docker"];
const SPINNER = "⠋⠙⠹⠸⠼⠴⠦⠧⠇⠏";

function Creating({ name }) {
  const { exit } = useApp();
  const [started] = useState(Date.now);
  const [tick, setTick] = useState(0);
  const done = tick === 6;
  useEffect(() => {
    if (done) return exit();
    const timer = setTimeout(() => setTick(tick + 1), 80);
    return () => clearTimeout(timer);
  }, [tick, done, exit]);
  if (done) return h(Text, { color: "green" }, `✔ Created ${name} in ${Date.now() - started} ms`);
  return h(Text, null, `${SPINNER[tick]} Creating…`);
}

function useColumns() {
  const { stdout } = useStdout();
  const [columns, setColumns] = useState(stdout.columns);
  useEffect(() => {
    const update = () => setColumns(stdout.columns);
    stdout.on("resize", update);
    return () => stdout.off("resize", update);
  }, [stdout]);
  return columns;
}

function Wizard() {
  const [answers, setAnswers] = useState([]);
  const onDone = (answer) => setAnswers([...answers, answer]);
  const steps = [
    h(Field, { title: "Project name", placeholder: "my-project", onDone }),
    h(List, { key: "template", title: "Template", items: TEMPLATES, onDone }),
    h(List, { key: "features", title: "Features", items: FEATURES, multiple: true, onDone }),
    h(List, { key: "confirm", title: answers.join(" · "), items: ["Create it"], onDone }),
    h(Creating, { name: answers[0] }),
  ];
  return h(
    Box,
    { flexDirection: "column", borderStyle: "round", paddingX: 1, width: useColumns() },
    h(Text, { dimColor: true }, `Step ${answers.length + 1} of ${steps.length}`),
    steps[answers.length],
  );
}

render(h(Wizard));
