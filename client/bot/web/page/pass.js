// What lets this browser in: the link's token, and the key that it made when Play was pressed.
// Both stand after the "#" of the address, which a browser sends to nobody.

const [, token = "", keyInAddress = ""] =
  /^#([0-9a-f]{32})(?:\.([0-9a-f]{32}))?/.exec(location.hash.toLowerCase()) || [];
let key = keyInAddress;

export const hasLink = location.hash.length > 1;

/** @param {(storage: Storage) => void} use */
function withStorage(use) {
  try {
    use(localStorage);
  } catch (error) {
    // The browser may forbid it. The key is in the address too.
  }
}

export function pass() {
  // Another tab may have pressed Play.
  if (!key) withStorage((storage) => (key = storage.getItem(`key ${token}`) || ""));
  return key ? `${token}.${key}` : token;
}

/** It is kept before it is sent, so that a lost answer cannot lose the seat. */
export function makeKey() {
  if (pass() === token) {
    const bytes = crypto.getRandomValues(new Uint8Array(16));
    key = Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
  }
  withStorage((storage) => storage.setItem(`key ${token}`, key));
  history.replaceState(null, "", `#${pass()}`);
}

addEventListener("hashchange", () => location.reload());
