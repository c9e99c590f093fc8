// The list of sessions, under the processes that hold them.

/** @import { Host, SessionInfo } from "../types.ts" */

import { byId, fill, make } from "../common/dom.mjs";

/** @param {string} path */
function baseName(path) {
  return path.replace(/^.*[\\/]/, "");
}

/** @param {SessionInfo} info */
export function nameOf({ name, agent, command }) {
  return name || agent || baseName(command);
}

/** @param {SessionInfo} info */
export function commandLineOf({ command, args }) {
  return [baseName(command), ...args]
    .map((word) => (/^[^\s"']+$/.test(word) ? word : JSON.stringify(word)))
    .join(" ");
}

/**
 * Returns the words for a program's state, and the class that colours them.
 * @param {SessionInfo} info
 */
export function stateOf({ exit, stopped }) {
  if (!exit) return stopped ? { words: "suspended", tone: "quiet" } : { words: "running", tone: "" };
  if (exit.signal) return { words: exit.signal, tone: "bad" };
  if (exit.code === null) return { words: "ended", tone: "quiet" };
  return { words: `exit ${exit.code}`, tone: exit.code === 0 ? "quiet" : "bad" };
}

export class SessionList {
  #element = byId("hosts");
  /** What the list shows. It is asked for often, and a button must not be replaced under the pointer. */
  #shown = "";
  #onSelect;

  /** @param {(host: string, session: number) => void} onSelect */
  constructor(onSelect) {
    this.#onSelect = onSelect;
  }

  /**
   * @param {Host[]} hosts
   * @param {{ host: string, session: number } | undefined} selected
   */
  show(hosts, selected) {
    const groups = hosts.flatMap((host) => this.#hostViews(host));
    const shown = groups.map((group) => group.outerHTML).join("");
    if (shown !== this.#shown) {
      this.#shown = shown;
      const focused = this.#element.querySelector(":focus")?.id;
      fill(this.#element, ...groups);
      if (focused) document.getElementById(focused)?.focus();
    }
    for (const item of this.#element.querySelectorAll(".session")) {
      item.ariaCurrent = String(item.id === `session-${selected?.host}-${selected?.session}`);
    }
  }

  /** @param {Host} host */
  #hostViews({ id, name, sessions, problem }) {
    const heading = make("h3", { class: "eyebrow clipped" }, name);
    if (sessions.length === 0)
      return [heading, make("p", { class: "faint" }, problem ?? "It has no sessions.")];
    return [heading, ...sessions.map((info) => this.#sessionView(id, info))];
  }

  /**
   * @param {string} host
   * @param {SessionInfo} info
   */
  #sessionView(host, info) {
    const { words, tone } = stateOf(info);
    const item = make(
      "button",
      { type: "button", class: "session", id: `session-${host}-${info.session}`, title: info.cwd },
      make("span", { class: `dot ${tone}` }),
      make("b", { class: "clipped" }, nameOf(info)),
      make("span", { class: "faint" }, words),
      make("code", { class: "faint clipped" }, commandLineOf(info)),
    );
    item.addEventListener("click", () => this.#onSelect(host, info.session));
    return item;
  }
}
