import { expect } from "vitest";

// This stands for a library such as jest-dom, which a set-up file loads before our matchers.
expect.extend({ toBeChecked: (received) => ({ pass: received === "theirs", message: () => "not theirs" }) });
const { test } = await import("tuiharness/vitest");

test("locators chain, and matchers know states", async ({ tui }) => {
  const items = ["a", "Apple", "on", "b", "Apple pie", "off"];
  const term = await tui.spawn(["dialog", "--no-tags", "--checklist", "Pick", "10", "40", "2", ...items]);
  const dialog = term.getByRole("dialog").filter({ hasText: /Pick/ });
  const apple = dialog.getByRole("checkbox", { label: "Apple", exact: true });
  const pie = dialog.getByRole("checkbox").below(apple);
  await expect(apple).toBeChecked();
  await expect(apple).toBeFocused();
  await expect(pie).not.toBeChecked();
  await expect(pie.or(apple)).toHaveText(["Apple", "Apple pie"]);
  await expect(dialog.getByText("Pear")).toBeHidden();
  await expect(pie).not.toBeHidden();
  await expect(expect(pie).toBeHidden({ timeout: 0 })).rejects.toThrow("not to be shown");
  await expect(expect(dialog).not.toContainText("pie", { timeout: 0 })).rejects.toThrow("1 match");
  expect((await dialog.getByRole("button").rightOf("OK").element())?.label).toBe("Cancel");
});

test("an earlier matcher of the same name keeps its own values", () => {
  expect("theirs").toBeChecked();
  expect(() => expect("other").toBeChecked()).toThrow("not theirs");
});

test("restart, new output, held keys and the history", async ({ tui }) => {
  const term = await tui.spawn(["sh", "-c", "echo first; seq 50; printf '\\033[4 q'; cat"]);
  await expect(term).toHaveCursor({ shape: "underline" });
  await expect(term).toHaveCursor([23, 0]);
  await expect(term).toShow("first", { scrollback: true });
  expect((await term.readNew()).text).toMatch(/^first\n1\n/);
  expect((await term.keyUp("a")).sent).toBe(false);
  await term.press("Ctrl+D");
  await expect(term).not.toBeRunning();
  const { pid } = term;
  await term.restart();
  await expect(term).toBeRunning();
  expect(term.pid).not.toBe(pid);
});
