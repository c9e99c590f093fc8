// Turns a person's typing into inputs of the method send. The core encodes them, as it does those of a test.

/** @import { Input, Position } from "../types.ts" */

import { button, byId, fill, make } from "../common/dom.mjs";

const NAMED_KEY =
  /^(Enter|Tab|Escape|Backspace|Delete|Insert|Home|End|Page(Up|Down)|Arrow\w+|F[1-9]|F1[012])$/;

/** These stay the browser's, as they stay a terminal emulator's. */
const CLIPBOARD_KEY = /^(Ctrl\+Shift\+[cv]|Shift\+Insert|Ctrl\+Insert)$/i;

/** On a Mac, Option types characters, as AltGr does elsewhere. */
const IS_MAC = /Mac|iPad|iPhone/.test(navigator.userAgent);

/** The keys that a phone lacks, or that a browser keeps for itself, by their labels. */
const SOFT_KEYS = {
  Esc: "Escape",
  Tab: "Tab",
  "Ctrl+C": "Ctrl+C",
  "Ctrl+D": "Ctrl+D",
  "Ctrl+W": "Ctrl+W",
  "←": "Left",
  "↓": "Down",
  "↑": "Up",
  "→": "Right",
};

/** @param {KeyboardEvent | MouseEvent} event */
export function modifiersOf({ ctrlKey, altKey, shiftKey }) {
  return Object.entries({ Ctrl: ctrlKey, Alt: altKey, Shift: shiftKey })
    .filter(([, isHeld]) => isHeld)
    .map(([name]) => name);
}

/**
 * Returns a key's name for the core, or undefined for one that the browser should handle.
 * @param {KeyboardEvent} event
 */
function nameOf(event) {
  const { key, code, ctrlKey, altKey } = event;
  if (event.isComposing || event.metaKey) return undefined;
  if (NAMED_KEY.test(key)) return [...modifiersOf(event), key].join("+");
  if ([...key].length !== 1) return undefined;
  const isTyped = event.getModifierState("AltGraph") || (!ctrlKey && (!altKey || IS_MAC));
  if (isTyped) return key;
  // On a Cyrillic or Greek layout, Ctrl+C is still the key in the place of C.
  const isOtherScript = /^Key/.test(code) && key > "\x7f";
  const character = isOtherScript ? code.slice(-1) : key;
  return [...modifiersOf(event), character.toLowerCase()].join("+");
}

/**
 * Reports whether a key is Ctrl+], by its character or by its place.
 * @param {KeyboardEvent} event
 */
function isLeaveKey({ key, code, ctrlKey, altKey }) {
  const isBracket = key === "]" || code === "BracketRight";
  return isBracket && ctrlKey && !altKey;
}

function hasSelection() {
  return getSelection()?.type === "Range";
}

export class Keyboard {
  /** Only a text field gets pastes, an input method's text and a phone's keyboard. */
  #field = make("textarea", {
    class: "keyboard",
    "aria-label": "Keys for the program",
    "aria-describedby": "control-hint",
    autocapitalize: "off",
    autocomplete: "off",
    autocorrect: "off",
    spellcheck: "false",
    hidden: "",
  });
  #send;
  #onLeave;

  /**
   * @param {HTMLElement} screen It has the focus while text is selected in it.
   * @param {HTMLElement} cells
   * @param {(input: Input) => void} send
   * @param {() => void} onLeave
   */
  constructor(screen, cells, send, onLeave) {
    this.#send = send;
    this.#onLeave = onLeave;
    cells.append(this.#field);
    screen.addEventListener("keydown", (event) => this.#press(event));
    screen.addEventListener("paste", (event) => this.#paste(event));
    screen.addEventListener("click", () => {
      if (!hasSelection()) this.focus();
    });
    this.#field.addEventListener("input", (event) => {
      const { isComposing } = /** @type {InputEvent} */ (event);
      if (!isComposing) this.#flush();
    });
    this.#field.addEventListener("compositionend", () => this.#flush());
    fill(byId("soft-keys"), ...Object.entries(SOFT_KEYS).map(([label, key]) => this.#softKey(label, key)));
  }

  /** @param {boolean} isOn */
  setEnabled(isOn) {
    this.#field.hidden = !isOn;
    this.focus();
  }

  focus() {
    this.#field.focus({ preventScroll: true });
  }

  /** @param {Position} cursor */
  moveTo({ row, col }) {
    this.#field.style.left = `calc(var(--cell) * ${col})`;
    this.#field.style.top = `calc(var(--cell) * ${2 * row})`;
  }

  /**
   * @param {string} label
   * @param {string} key
   */
  #softKey(label, key) {
    const element = button(label, () => this.#send({ keys: [key] }), {
      "aria-label": label.length === 1 && key,
    });
    // The field keeps the focus, so that a phone's keyboard stays open.
    element.addEventListener("mousedown", (event) => event.preventDefault());
    return element;
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    if (this.#field.hidden) return;
    if (isLeaveKey(event)) {
      event.preventDefault();
      this.#onLeave();
      return;
    }
    const name = nameOf(event);
    const copies = name === "Ctrl+c" && hasSelection();
    if (name === undefined || copies || CLIPBOARD_KEY.test(name)) return;
    event.preventDefault();
    this.focus();
    this.#send({ keys: [name] });
  }

  /** @param {ClipboardEvent} event */
  #paste(event) {
    const paste = event.clipboardData?.getData("text/plain");
    if (this.#field.hidden || !paste) return;
    event.preventDefault();
    this.#send({ paste });
  }

  #flush() {
    const text = this.#field.value.replaceAll("\n", "\r");
    this.#field.value = "";
    if (text) this.#send({ text });
  }
}
