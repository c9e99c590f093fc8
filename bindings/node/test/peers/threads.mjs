// assistant-ui's own encoders and decoders, and a WebSocket library.

import {
  AssistantMessageAccumulator,
  AssistantStream,
  AssistantTransportDecoder,
  AssistantTransportEncoder,
  DataStreamDecoder,
  DataStreamEncoder,
  unstable_createInitialMessage,
} from "assistant-stream";

export { WebSocket, WebSocketServer } from "ws";

const CODECS = {
  "data-stream": [DataStreamEncoder, DataStreamDecoder],
  "assistant-transport": [AssistantTransportEncoder, AssistantTransportDecoder],
};

export const PROTOCOLS = Object.keys(CODECS);

/** Yields each state of a response. `state` is what the client has posted. */
export async function* decode(response, protocol, state = null) {
  let failure;
  const initialMessage = unstable_createInitialMessage({ unstable_state: state });
  const accumulator = new AssistantMessageAccumulator({
    initialMessage,
    onError: (error) => (failure = error),
  });
  for await (const message of AssistantStream.fromResponse(response, new CODECS[protocol][1]()).pipeThrough(
    accumulator,
  )) {
    yield message.metadata.unstable_state;
  }
  if (failure) throw new Error(failure);
}

/** Returns a Response with the chunks of an async iterable. */
export function encode(chunks, protocol) {
  return AssistantStream.toResponse(ReadableStream.from(chunks), new CODECS[protocol][0]());
}
