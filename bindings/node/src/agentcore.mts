export * from "./agentcore.js";
