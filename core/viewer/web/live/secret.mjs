// The secret of this run of `tuiharness view`.

import { readAddress } from "../common/address.mjs";

const KEY = "tuiharness.secret";

/**
 * Returns the secret from the address, or else the one that this tab had before a reload. The caller then writes the
 * address without it, so that a shared screen does not show it.
 */
export function takeSecret() {
  const given = readAddress().get("secret");
  try {
    if (given) sessionStorage.setItem(KEY, given);
    return sessionStorage.getItem(KEY) ?? "";
  } catch {
    // A browser may refuse storage, and a reload then needs the whole address again.
    return given ?? "";
  }
}
