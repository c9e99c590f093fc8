import { scriptFromTranscript, startModel } from "tuiharness";
import { expect, test } from "tuiharness/vitest";

async function ask(url: string, ...messages: object[]) {
  const body = JSON.stringify({ messages });
  const response = await fetch(`${url}/v1/chat/completions`, { method: "POST", body });
  return { response, json: (await response.json()) as { choices: { message: { content: string } }[] } };
}

const user = (content: string) => ({ role: "user", content });

test("a script takes patterns and JavaScript's names", async ({ tui }) => {
  const model = await tui.startModel([[/^BUSY/i, { status: 429, retryAfter: 1500 }]]);
  model.script({ recall: { text: "It was {{id}}", capture: { id: /ID (\d+)/i } } });
  expect((await ask(model.url, user("busy"))).response.headers.get("retry-after")).toBe("2");
  const { json } = await ask(model.url, { role: "tool", content: "id 7" }, user("recall"));
  expect(json.choices[0]?.message.content).toBe("It was 7");
  expect(model.requests().map((request) => request.prompt)).toEqual(["busy", "recall"]);
});

test("a model plays a transcript until it is closed", async () => {
  const model = await startModel(
    await scriptFromTranscript("core/agent/model/transcript/testdata/copilot.jsonl"),
  );
  expect((await ask(model.url, user("Look"))).json.choices[0]?.message.content).toBe("Seen");
  await model.close();
  await expect(ask(model.url, user("Look"))).rejects.toThrow("fetch failed");
});
