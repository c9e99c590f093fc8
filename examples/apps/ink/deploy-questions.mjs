// The questions of deploy.mjs, each with the answer that the tests and the benchmark give.

const field = (title, answer) => ({ title, answer });
const list = (title, items, answer) => ({ title, items, answer });

export const QUESTIONS = [
  field("Service", "billing"),
  field("Owner", "payments-team"),
  list("Language", ["Go", "Python", "TypeScript"], "TypeScript"),
  list("Runtime", ["Container", "Function"], "Container"),
  list("Region", ["Frankfurt", "Oregon", "Tokyo"], "Oregon"),
  field("Port", "8080"),
  list("Protocol", ["HTTP", "gRPC"], "gRPC"),
  field("Domain", "billing.example.com"),
  list("Memory", ["256 MB", "512 MB", "1 GB"], "512 MB"),
  field("Replicas", "3"),
  list("Database", ["None", "PostgreSQL", "MySQL"], "PostgreSQL"),
  field("Schema", "invoices"),
  list("Backups", ["Daily", "Weekly"], "Daily"),
  list("Cache", ["None", "Redis"], "Redis"),
  list("Sign-in", ["None", "API key", "OAuth"], "OAuth"),
  field("Health check", "/healthz"),
  list("Log level", ["Debug", "Info", "Error"], "Info"),
  field("Alerts to", "ops@example.com"),
  list("Rollout", ["All at once", "Canary"], "Canary"),
  field("Branch", "main"),
  field("Description", "Sends invoices"),
  list("Deploy now", ["Yes", "No"], "Yes"),
];

/** Each input that answers the questions, as the arguments of tui_send_keys, with a text that it brings up. */
export const INPUTS = QUESTIONS.flatMap(({ title, items, answer }, index) => [
  ...(items
    ? items.slice(1, items.indexOf(answer) + 1).map((item) => ({ specialKey: "down", shows: `❯ ${item}` }))
    : [{ keys: answer, shows: `${title}: ${answer}` }]),
  { specialKey: "enter", shows: QUESTIONS[index + 1] ? `Step ${index + 2} of` : `${title} = ${answer}` },
]);
