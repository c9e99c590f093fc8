// tuiharness/react: a hook for React under Node, as in Ink or server rendering.

import { useEffect, useMemo, useRef, useSyncExternalStore } from "react";
import { Harness } from "./harness.js";
import type { HarnessOptions, HarnessSnapshot } from "./thread-types.js";

type Action =
  | "sendMessage"
  | "addToolResult"
  | "resume"
  | "stop"
  | "cancelQueued"
  | "sendNow"
  | "sendCommand"
  | "reconnect";

export type UseHarness = HarnessSnapshot & Pick<Harness, Action>;

/** A harness that always uses the latest render's transport and callbacks. */
function ownHarness(latest: { current: HarnessOptions }): Harness {
  return new Harness({
    id: latest.current.id,
    get transport() {
      return latest.current.transport;
    },
    onFinish: () => latest.current.onFinish?.(),
    onError: (error) => latest.current.onError?.(error),
  });
}

/**
 * Follows a thread. Given options, the component owns the harness: it starts anew when the id changes,
 * resumes once mounted, and is disposed of at unmount. A Harness that is passed in is left alone.
 */
export function useHarness(source: HarnessOptions | Harness): UseHarness {
  const shared = source instanceof Harness ? source : undefined;
  const latest = useRef(source as HarnessOptions);
  latest.current = source as HarnessOptions;
  const { id } = source;
  // biome-ignore lint/correctness/useExhaustiveDependencies: another id is another thread
  const own = useMemo(() => ({ harness: shared ?? ownHarness(latest), mounts: 0 }), [shared, id]);

  useEffect(() => {
    if (shared) return;
    if (own.mounts === 0 && latest.current.resume) own.harness.reconnect();
    own.mounts += 1;
    const unmount = () => {
      own.mounts -= 1;
      if (own.mounts === 0) own.harness.dispose();
    };
    // Strict mode unmounts and mounts again at once, which must not dispose of the harness.
    return () => queueMicrotask(unmount);
  }, [own, shared]);

  const { harness } = own;
  const snapshot = useSyncExternalStore(harness.subscribe, harness.getState, harness.getState);
  const { sendMessage, addToolResult, resume, stop, cancelQueued, sendNow, sendCommand, reconnect } = harness;
  return {
    ...snapshot,
    sendMessage,
    addToolResult,
    resume,
    stop,
    cancelQueued,
    sendNow,
    sendCommand,
    reconnect,
  };
}
