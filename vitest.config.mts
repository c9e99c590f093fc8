import { defineConfig } from "vitest/config";

const settings = {
  provide: { tui: { timeout: 30_000 } },
  testTimeout: 60_000,
  server: { deps: { external: [/bindings\/node\/dist\/.*\.js$/] } },
};
const ofLibrary = ["bindings/node/test/*.test.mts", "examples/vitest/*.test.mts"];

export default defineConfig({
  test: {
    projects: [
      // The library must be a safe guest in both kinds of worker, so its tests run in each.
      { test: { ...settings, name: "forks", pool: "forks", include: [...ofLibrary, "tests/*.test.mts"] } },
      { test: { ...settings, name: "threads", pool: "threads", include: ofLibrary } },
      {
        test: {
          ...settings,
          name: "browser",
          include: ["tests/viewer/*.test.mts"],
          hookTimeout: 60_000,
          expect: { poll: { timeout: 30_000, interval: 20 } },
        },
      },
    ],
  },
});
