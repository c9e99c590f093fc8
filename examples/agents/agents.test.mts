import { existsSync } from "node:fs";
import { join } from "node:path";
import { AgentError, checkAuth } from "tuiharness";
import { expect, test } from "tuiharness/vitest";
import { describe } from "vitest";

describe.each(["claude", "codex"])("%s", (name) => {
  test("replies", async ({ tui }) => {
    const agent = await tui.launchAgent(name, { script: [[/hel+o/, { text: "Hi\nthere", delay: 10 }]] });
    expect(await agent.ask("hello")).toMatchObject({ status: "done", reply: "Hi\nthere", toolCalls: [] });
    await expect(agent).toShow("there");
    expect(agent.requests()).toMatchObject([{ prompt: "hello", toolResults: [] }]);
    expect(await agent.events("Stop", { count: 1 })).toMatchObject([{ last_assistant_message: "Hi\nthere" }]);
  });

  test("asks before it runs a command", async ({ tui }) => {
    const agent = await tui.launchAgent(name, { script: { file: [{ command: "touch made.txt" }, "Made"] } });
    const made = () => existsSync(join(agent.workspace, "made.txt"));
    expect((await agent.ask("a file")).dialog?.text).toContain("touch made.txt");
    expect([(await agent.deny()).status, made()]).toEqual(["denied", false]);
    await agent.ask("a file, please");
    expect([(await agent.approve()).reply, made()]).toEqual(["Made", true]);
  });

  test("plans, delegates and can be interrupted", async ({ tui }) => {
    const script = { plan: [{ todos: ["Count"] }, { subagent: "count" }], count: "1 2 3" };
    const agent = await tui.launchAgent(name, { script });
    const turn = await agent.ask("plan");
    expect(turn.todos).toEqual([{ content: "Count", status: "pending" }]);
    expect(turn.toolCalls[1].subagent).toEqual({ prompt: "count", reply: "1 2 3", toolCalls: [] });
    agent.script({ story: { text: "Once\n", hold: true } });
    await agent.ask("a story", { wait: false });
    expect((await agent.interrupt()).status).toBe("interrupted");
  });

  test("reports an API error and a missing login", async ({ tui }) => {
    const agent = await tui.launchAgent(name, { script: { fail: { status: 429 } } });
    await expect(agent.ask("fail")).rejects.toBeInstanceOf(AgentError);
    expect((await checkAuth(name, { searchFrom: import.meta.dirname })).loggedIn).toBe(false);
  });
});
