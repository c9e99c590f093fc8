import { defineConfig } from "vitest/config";

// The library must be a safe guest in both kinds of worker, so everything runs in each.
export default defineConfig({
  test: {
    projects: ["forks", "threads"].map((pool) => ({
      test: {
        name: pool,
        pool,
        include: ["bindings/node/test/*.test.mts", "tests/*.test.mts", "examples/vitest/*.test.mts"],
        provide: { tui: { timeout: 30_000 } },
        testTimeout: 60_000,
        server: { deps: { external: [/bindings\/node\/dist\/.*\.js$/] } },
      },
    })),
  },
});
