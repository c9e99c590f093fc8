// Asks the clack prompts that its arguments name, and prints the answers.
import { confirm, groupMultiselect, password, text } from "@clack/prompts";

const options = (...values) => values.map((value) => ({ value, label: value }));
const prompts = {
  install: () => confirm({ message: "Install dependencies?" }),
  tools: () =>
    groupMultiselect({
      message: "Tools",
      options: { Testing: options("Jest", "Vitest"), Linting: options("ESLint", "Biome") },
    }),
  name: () => text({ message: "Project name", initialValue: "untitled" }),
  folder: () => text({ message: "Where should it go?", placeholder: "./app" }),
  token: () => password({ message: "Token" }),
};

const answers = [];
for (const name of process.argv.slice(2)) answers.push(await prompts[name]());
console.log("answers:", JSON.stringify(answers));
