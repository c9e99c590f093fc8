// `make generate` writes this file from core/agentcore, which explains each value. Do not edit it.

export const COLS = 100;
export const ROWS = 30;
export const LAUNCH_SETTLE_MS = 6000;
export const LAUNCH_DRAW_MS = 2000;
export const DROPPED_VARIABLE = "INIT_CWD";
export const TIMEOUT_MS = 10000;
export const WAIT_MS_FACTOR = 3;
export const CLOSE_SIGNAL = "SIGTERM";
export const CLOSE_GRACE_MS = 5000;
export const THEME = "dark";
export const TITLE_BAR = true;
export const FONT_SIZE = 14;

export const THEMES = {
  dark: { name: "dark", background: "#1e1e1e", foreground: "#d4d4d4" },
  light: { name: "light", background: "#ffffff", foreground: "#24292e" },
};

/** What each key sends in a terminal's default modes. sendSpecialKey follows the program's current ones. */
export const KEY_MAP = {
  enter: "\r",
  tab: "\t",
  escape: "\x1b",
  backspace: "\x7f",
  delete: "\x1b[3~",
  space: " ",
  up: "\x1b[A",
  down: "\x1b[B",
  right: "\x1b[C",
  left: "\x1b[D",
  home: "\x1b[H",
  end: "\x1b[F",
  pageup: "\x1b[5~",
  pagedown: "\x1b[6~",
  "ctrl+c": "\x03",
  "ctrl+d": "\x04",
  "ctrl+q": "\x11",
  "ctrl+g": "\x07",
  "ctrl+a": "\x01",
  "ctrl+e": "\x05",
  "ctrl+w": "\x17",
  "ctrl+u": "\x15",
  "ctrl+k": "\v",
  f1: "\x1bOP",
  f2: "\x1bOQ",
  f3: "\x1bOR",
  f4: "\x1bOS",
  f5: "\x1b[15~",
  f6: "\x1b[17~",
  f7: "\x1b[18~",
  f8: "\x1b[19~",
  f9: "\x1b[20~",
  f10: "\x1b[21~",
  f11: "\x1b[23~",
  f12: "\x1b[24~",
} as const;
