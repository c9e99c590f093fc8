// The page of the live view: its connection, which session is selected, and what can be done to that.

/** @import { Host } from "../types.ts" */
/** @import { ConnectionStatus } from "./socket.mjs" */

import { readAddress, writeAddress } from "../common/address.mjs";
import { byId, clamp, count, fill } from "../common/dom.mjs";
import { setUpTheme } from "../common/settings.mjs";
import { setUpSplitter } from "../common/splitter.mjs";
import { field, setUpDialog, wordsOf } from "./dialogs.mjs";
import { clearRefusal, showRefusal } from "./refusal.mjs";
import { pause, Remote } from "./remote.mjs";
import { takeSecret } from "./secret.mjs";
import { commandLineOf, nameOf, SessionList, stateOf } from "./sessions.mjs";
import { Socket } from "./socket.mjs";
import { Terminal } from "./terminal.mjs";
import { Thread } from "./thread.mjs";

const LIST_MS = 500;
/** The server lists the hosts within 3 seconds, so a longer silence means that the connection is dead. */
const SILENCE_MS = 10_000;
const LARGEST_SIZE = 1000;

/** @type {Record<ConnectionStatus, { badge: string, outage?: string }>} */
const STATUS_TEXTS = {
  connecting: { badge: "Connecting" },
  connected: { badge: "Live" },
  lost: { badge: "Offline", outage: "The connection to tuiharness view is lost. This page keeps trying." },
  refused: {
    badge: "Locked",
    outage:
      "This page does not have the secret of this run. Open the whole address that tuiharness view has printed.",
  },
};

const socket = new Socket(setStatus);
const list = new SessionList(select);
const terminal = new Terminal();
const thread = new Thread();

/** @type {ConnectionStatus} */
let connectionStatus = "connecting";
/** @type {Host[]} */
let hosts = [];
/** @type {Remote | undefined} */
let selected;
/** @type {Remote | undefined} The selected session, once it is known to hold a conversation. */
let agent;
/** These number the requests for the list, so that a late answer cannot replace a newer one. */
let lastAsked = 0;
let lastShown = 0;

/** @param {ConnectionStatus} now */
function setStatus(now) {
  if (now === connectionStatus && now !== "connecting") return;
  connectionStatus = now;
  if (now === "connecting") void refresh();
  showStatus();
}

function selectedHost() {
  return hosts.find(({ id }) => id === selected?.host);
}

function selectedInfo() {
  return selectedHost()?.sessions.find(({ session }) => session === selected?.session);
}

function showStatus() {
  const host = selectedHost();
  const hostOutage = host?.problem && `${host.name}: ${host.problem} This page keeps trying.`;
  const outage = STATUS_TEXTS[connectionStatus].outage ?? hostOutage ?? "";
  const badge = connectionStatus === "connected" && outage ? "Offline" : STATUS_TEXTS[connectionStatus].badge;
  // A screen reader would say these again each time that they are written.
  if (byId("status").textContent !== badge) fill(byId("status"), badge);
  if (byId("outage").textContent !== outage) fill(byId("outage"), outage);
  byId("status").classList.toggle("bad", Boolean(outage));
  byId("outage").hidden = !outage;
  byId("state").hidden = Boolean(outage);
  byId("empty").hidden = Boolean(selected) || connectionStatus !== "connected";
}

/**
 * @param {string} [host]
 * @param {number} [session]
 */
function select(host, session) {
  if (host === selected?.host && session === selected?.session) return;
  selected = host && session ? new Remote(socket, host, session) : undefined;
  agent = undefined;
  // These two dialogs were opened for another session.
  for (const id of ["resize", "close"]) byId(id, HTMLDialogElement).close();
  clearRefusal();
  terminal.open(selected);
  thread.open(undefined);
  saveAddress();
  show();
}

function saveAddress() {
  writeAddress({ host: selected?.host ?? "", session: String(selected?.session ?? "") });
}

function show() {
  showStatus();
  list.show(hosts, selected);
  fill(
    byId("summary"),
    hosts.length > 0 && count(hosts.flatMap(({ sessions }) => sessions).length, "session"),
  );
  byId("session").hidden = !selected;
  const info = selectedInfo();
  byId("actions").hidden = !info;
  if (!selected) document.title = "tuiharness";
  if (!info) return;
  const { words, tone } = stateOf(info);
  document.title = `${nameOf(info)} · tuiharness`;
  fill(byId("heading"), nameOf(info));
  fill(byId("state"), words);
  byId("state").className = `badge ${tone}`;
  byId("control").hidden = Boolean(info.exit);
  byId("show-resize").hidden = Boolean(info.exit);
  byId("restart").hidden = !info.exit || Boolean(info.agent);
  terminal.setCaption(commandLineOf(info));
  if (info.agent && !agent) {
    agent = selected;
    thread.open(agent);
  }
}

/** Selects the newest session in place of one that has been closed. One whose host is away stays selected. */
function replaceClosed() {
  if (selectedInfo() || selectedHost()?.problem) return;
  const all = hosts.flatMap(({ id, sessions }) => sessions.map((info) => ({ host: id, ...info })));
  const newest = all.findLast(({ exit }) => !exit) ?? all.at(-1);
  select(newest?.host, newest?.session);
}

async function refresh() {
  lastAsked += 1;
  const asked = lastAsked;
  const silence = setTimeout(() => socket.reconnect(), SILENCE_MS);
  const listed = await socket.call("hosts", {}).catch(() => undefined);
  clearTimeout(silence);
  if (!listed || asked < lastShown) return;
  lastShown = asked;
  hosts = listed;
  replaceClosed();
  show();
}

function followAddress() {
  const address = readAddress();
  if (address.has("secret") || connectionStatus !== "connected") socket.open(takeSecret());
  select(address.get("host") ?? undefined, Number(address.get("session")) || undefined);
  saveAddress();
}

async function start() {
  const [command, ...args] = wordsOf(field("command").value);
  const { session } = await socket.call("spawn", {
    command,
    args,
    cwd: field("cwd").value.trim(),
    name: field("name").value.trim(),
    cols: field("start-cols").valueAsNumber,
    rows: field("start-rows").valueAsNumber,
    settle: false,
  });
  field("name").value = "";
  await refresh();
  select("daemon", session);
  await terminal.shown();
}

async function resize() {
  const size = { cols: field("cols").valueAsNumber, rows: field("rows").valueAsNumber };
  await selected?.call("resize", { ...size, settle: false });
}

async function close() {
  await selected?.call("close");
  await refresh();
}

/** @param {{ cols: number, rows: number }} size */
function proposeSize({ cols, rows }) {
  field("cols").valueAsNumber = clamp(cols, 2, LARGEST_SIZE);
  field("rows").valueAsNumber = clamp(rows, 1, LARGEST_SIZE);
}

function setUpControls() {
  setUpTheme();
  setUpSplitter("sidebar");
  setUpSplitter("thread");
  const openStart = setUpDialog("start", start, () => terminal.control(true));
  const openResize = setUpDialog("resize", resize);
  const openClose = setUpDialog("close", close);
  /** @type {Record<string, () => unknown>} */
  const clicks = {
    "show-start": openStart,
    "show-first-start": openStart,
    "show-resize": () => {
      if (terminal.frame) proposeSize({ cols: terminal.frame.cols, rows: terminal.frame.rows.length });
      openResize();
    },
    fill: () => proposeSize(terminal.stage.capacity()),
    "show-close": () => {
      const info = selectedInfo();
      fill(byId("closing"), info ? commandLineOf(info) : "the program");
      openClose();
    },
    restart: () =>
      selected?.call("restart").then(refresh, (error) => showRefusal("It was not restarted", error)),
    dismiss: clearRefusal,
  };
  for (const [id, action] of Object.entries(clicks)) byId(id).addEventListener("click", action);
  addEventListener("hashchange", followAddress);
}

async function keepListing() {
  for (;;) {
    await pause(LIST_MS);
    await refresh();
  }
}

setUpControls();
followAddress();
showStatus();
void keepListing();
