import type { Readable } from "node:stream";

/** Not readline, which from Node 24 on also ends a line at U+2028, as a JSON string may have it. */
export function onLines(stream: Readable, receive: (line: string) => void): void {
  let unfinished = "";
  stream.setEncoding("utf8").on("data", (chunk: string) => {
    const lines = chunk.split("\n");
    lines[0] = unfinished + lines[0];
    unfinished = lines.pop() ?? "";
    for (const line of lines) receive(line);
  });
}
