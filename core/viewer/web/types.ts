// The data that the Go side gives the pages. Its sources are in core/viewer and core/server/live.

export interface Bounds {
  row: number;
  col: number;
  width: number;
  height: number;
}

export interface Position {
  row: number;
  col: number;
}

export interface Style {
  /** The style as a snapshot spells it, such as "bold fg=green". */
  words: string;
  fg: string;
  bg: string;
  bold?: boolean;
  italic?: boolean;
  hidden?: boolean;
  strike?: boolean;
  /** The kind of line, numbered as in SGR 4:n. */
  underline?: number;
}

/** A filled area of a shape, in a cell of 10 by 20. Its ink runs from 0 for the background to 1 for the text. */
export interface Patch {
  rect?: [x: number, y: number, width: number, height: number];
  polygon?: [x: number, y: number][];
  ink: number;
}

export interface DetectedElement extends Bounds {
  role: string;
  label: string;
  /** How many elements a locator of this role and label finds, and this one's place among them. */
  matches: number;
  nth: number;
}

/** Frames as they are stored. The numbers in rows and frames are indexes into these lists. */
export interface ScreensData {
  styles: Style[];
  /** Each code point of a run is a cell, unless the run has a width, which makes it one cell. */
  rows: { runs: [style: number, text: string, width?: number][]; wrapped?: boolean }[];
  elements: DetectedElement[];
  shapes: Record<string, Patch[]>;
  frames: FrameData[];
}

export interface FrameData {
  cols: number;
  height: number;
  /** The earlier frame that has the rows which `changes` does not name, or -1. */
  base: number;
  changes: Record<string, number>;
  plain: number;
  cursor: Position & { visible: boolean };
  cursorColor: string;
  title?: string;
  scrollback?: string;
  elements?: number[];
}

export interface Run {
  style: Style;
  text: string;
  col: number;
  width: number;
  kind: "letters" | "shapes" | "glyph";
}

export interface Row {
  runs: Run[];
  wrapped: boolean;
  text: string;
}

export interface Cell {
  text: string;
  col: number;
  width: number;
  style: Style;
  isShape: boolean;
}

export interface Frame {
  cols: number;
  rows: Row[];
  plain: Style;
  cursor: Position & { visible: boolean };
  cursorColor: string;
  title: string;
  scrollback: string;
  elements: DetectedElement[];
  shapes: Record<string, Patch[]>;
}

export interface Mark extends Bounds {
  kind: "match" | "expected" | "actual" | "found" | "pointed" | "located";
}

/** One screen on the stage. */
export interface Pane {
  /** Names the screen, in its caption and for a screen reader. */
  name: string;
  caption?: (Node | string)[];
  frame: Frame | undefined;
  marks?: Mark[];
  /** Says that the frame is a snapshot's part of a screen, on which a locator would not hold. */
  isExcerpt?: boolean;
}

export type Language = "python" | "javascript" | "go";

export interface Part {
  type: "text" | "reasoning" | "tool";
  /** The tool's name, in a tool call. */
  text: string;
  state?: string;
  input?: { name: string; value: string }[];
  output?: string;
  subagent?: Message[];
}

export interface Message {
  id: string;
  role: "user" | "assistant";
  parts: Part[];
  error?: string;
}

export interface Question {
  id: string;
  kind: string;
  text: string;
  options?: string[];
  /** Says that any number of the options can be chosen. */
  multiple?: boolean;
  /** Says that the answer can be a text of the person's own. */
  takesText?: boolean;
  tool?: Part;
}

/** The value of the thread's command resume. */
export interface Answer {
  option?: string;
  options?: string[];
  text?: string;
}

export interface Conversation {
  messages: Message[];
  queue?: string[];
  todos?: { content: string; status: string }[];
  running: boolean;
  question?: Question;
}

export interface SourceLocation {
  file: string;
  line: number;
}

export interface Step {
  label: string;
  /** An index, or -1 for a spawn that has started nothing. */
  terminal: number;
  start: number;
  duration: number;
  result: string;
  error?: string;
  exit?: string;
  source?: SourceLocation;
  before: number;
  after: number;
  matches?: Bounds[];
  /** Says that the matches are on the screen from before the call. */
  aimed?: boolean;
  comparison?: { expected: number; actual: number; different?: Bounds[] };
  prompt?: string;
  question?: Question;
}

export interface Terminal {
  name: string;
  command: string;
  pid: number;
  state: string;
  closed: boolean;
  crashed: boolean;
  conversation?: Conversation;
  final: number;
}

export interface TraceData {
  title: string;
  /** `step` is the one whose error the failure is, or -1. */
  failure?: { message: string; stack?: SourceLocation[]; step: number };
  dropped: number;
  sources: Record<string, Record<string, string>>;
  terminals: Terminal[];
  steps: Step[];
  screens: ScreensData;
}

export interface Exit {
  code: number | null;
  signal: string | null;
}

export interface SessionInfo {
  session: number;
  name: string;
  agent?: string;
  pid: number;
  command: string;
  args: string[];
  cwd: string;
  exit: Exit | null;
  stopped?: boolean;
}

/** A process that holds sessions: the daemon, or an MCP server. */
export interface Host {
  id: string;
  name: string;
  sessions: SessionInfo[];
  /** Why its sessions cannot be listed. */
  problem?: string;
}

export interface Modes {
  mouse: "" | "press" | "click" | "drag" | "any";
  alternate_scroll: boolean;
}

/** The parameters of the method send. It takes one of them. */
export interface Input {
  keys?: string[];
  text?: string;
  paste?: string;
  mouse?: Position & { action: string; modifiers: string[] };
}

export interface ScreenUpdate {
  revision: number;
  drawing: ScreensData;
  screen: { exit: Exit | null };
  modes: Modes;
}

export interface ThreadUpdate {
  revision: number;
  conversation: Conversation;
}

/** What the live page reads of each method's result. */
export interface Methods {
  hosts: Host[];
  spawn: { session: number };
  watch: ScreenUpdate;
  watch_thread: ThreadUpdate;
  thread_send: { refused: { message: string }[] };
  send: unknown;
  resize: unknown;
  restart: unknown;
  close: unknown;
}
