// Asks the Inquirer prompts that its arguments name, and prints the answers.
import { checkbox, input, password, Separator, select } from "@inquirer/prompts";

const cities = Array.from({ length: 20 }, (_, index) => `City ${index + 1}`);
const prompts = {
  manager: () =>
    select({
      message: "Package manager",
      choices: [
        { value: "npm", description: "pnpm" },
        { value: "yarn", disabled: true },
        new Separator(),
        { value: "pnpm", description: "bun" },
        { value: "bun" },
      ],
    }),
  city: () => select({ message: "City", choices: cities, default: "City 10" }),
  save: () => select({ message: "Save", choices: ["Don't save", "Save as", "Cancel"] }),
  toppings: () =>
    checkbox({ message: "Toppings", choices: [{ value: "Ham", checked: true }, "Olives", "Onions"] }),
  name: () => input({ message: "What is your name?", default: "Anonymous" }),
  pin: () => password({ message: "Code", mask: true }),
  password: () => password({ message: "Password" }),
};

const answers = [];
for (const name of process.argv.slice(2)) answers.push(await prompts[name]());
console.log("answers:", JSON.stringify(answers));
