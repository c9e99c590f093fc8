// Keeps where a person is in the page's address, so that a reload or a link returns there.

const RETRY_MS = 1000;
let retry = 0;

export function readAddress() {
  return new URLSearchParams(location.hash.slice(1));
}

/** @param {Record<string, string>} state Empty values are left out. */
export function writeAddress(state) {
  const query = String(new URLSearchParams(Object.entries(state).filter(([, value]) => value)));
  clearTimeout(retry);
  try {
    history.replaceState(null, "", `#${query}`);
  } catch {
    // The check below covers this.
  }
  // Browsers drop or refuse changes that come quickly for long, as they do while a key is held.
  if (location.hash.slice(1) !== query) retry = setTimeout(() => writeAddress(state), RETRY_MS);
}
