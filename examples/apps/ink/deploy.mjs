// A long Ink wizard that pretends to configure a service, and prints the answers.

import { Box, render, Text, useApp } from "ink";
import { createElement as h, useEffect, useState } from "react";
import { QUESTIONS } from "./deploy-questions.mjs";
import { Field, List } from "./prompts.mjs";

function Summary({ answers }) {
  const { exit } = useApp();
  useEffect(() => exit(), [exit]);
  return answers.map((answer, index) => h(Text, { key: index }, `${QUESTIONS[index].title} = ${answer}`));
}

function Wizard() {
  const [answers, setAnswers] = useState([]);
  const question = QUESTIONS[answers.length];
  if (!question) return h(Summary, { answers });
  const onDone = (answer) => setAnswers([...answers, answer]);
  return h(
    Box,
    { flexDirection: "column", borderStyle: "round", paddingX: 1 },
    h(Text, { dimColor: true }, `Step ${answers.length + 1} of ${QUESTIONS.length}`),
    h(question.items ? List : Field, { ...question, key: question.title, onDone }),
  );
}

render(h(Wizard));
