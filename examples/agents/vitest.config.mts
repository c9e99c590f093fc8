import { defineConfig } from "vitest/config";

if (!process.env.TUIHARNESS_OFFLINE) {
  throw new Error("run these tests with make test-agents, or through examples/agents/offline");
}

export default defineConfig({
  // The package is this checkout's. A project that has installed it needs no alias.
  resolve: {
    alias: [
      { find: /^tuiharness$/, replacement: `${import.meta.dirname}/../../bindings/node/dist/index.mjs` },
      { find: /^tuiharness\/(.*)/, replacement: `${import.meta.dirname}/../../bindings/node/dist/$1.mjs` },
    ],
  },
  test: {
    root: import.meta.dirname,
    testTimeout: 120_000,
    provide: { tui: { timeout: 30_000 } },
    server: { deps: { external: [/bindings\/node\/dist\/.*\.js$/] } },
  },
});
