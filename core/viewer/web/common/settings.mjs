// What a person has chosen, kept between visits. A browser may refuse storage, and the choice then lasts for one.

import { byId } from "./dom.mjs";

const PREFIX = "tuiharness.";

/** @param {string} name */
export function loadSetting(name) {
  try {
    return localStorage.getItem(PREFIX + name) ?? "";
  } catch {
    return "";
  }
}

/**
 * @param {string} name
 * @param {string} value
 */
export function saveSetting(name, value) {
  try {
    localStorage.setItem(PREFIX + name, value);
  } catch {
    // The page works without it.
  }
}

/** Connects the page's menu of light and dark. A screen keeps the colours of its own terminal in both. */
export function setUpTheme() {
  const menu = byId("theme", HTMLSelectElement);
  menu.value = loadSetting("theme");
  document.documentElement.style.colorScheme = menu.value;
  menu.addEventListener("change", () => {
    document.documentElement.style.colorScheme = menu.value;
    saveSetting("theme", menu.value);
  });
}
