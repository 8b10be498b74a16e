// Looks up a key by any of its usual names: ours, the DOM's (`ArrowRight`), Selenium's (`Keys.ARROW_RIGHT`) or
// Android's (`KEYCODE_DPAD_RIGHT`).
import { findNameLoosely, loose } from "../core/text.ts";
import { PlatformError } from "./problems.ts";

/** Other names for a key, in lower case and without separators, each with our name for that key. */
const SYNONYMS = new Map([
  ["return", "enter"],
  ["esc", "escape"],
  ["spacebar", "space"],
  ["del", "delete"],
  ["forwarddel", "delete"],
  ["forwarddelete", "delete"],
  ["pgup", "page_up"],
  ["pgdn", "page_down"],
  ["moveend", "end"],
  ["recents", "app_switch"],
]);
const PREFIX = /^(keys?\.|keycode)/;
const ARROW = /^(?:arrow|dpad)?(up|down|left|right|center)(?:arrow)?$/;
const FUNCTION_KEY_COUNT = 12;

function toOurName(given: string): string {
  if (given === " ") return "space";
  // On Android, DEL is the key that deletes backwards.
  if (loose(given) === "keycodedel") return "backspace";
  const name = loose(given).replace(PREFIX, "");
  return ARROW.exec(name)?.[1] ?? SYNONYMS.get(name) ?? name;
}

/** `keys` has the platform's code for each of our names. Case, spaces and underscores are ignored. */
export function keyNamed<T>(keys: Record<string, T>, name: string): T {
  const known = findNameLoosely(toOurName(name), Object.keys(keys));
  if (known) return keys[known];
  throw new PlatformError({ code: "unknown_key", key: name, keys: Object.keys(keys) });
}

/** The entries for F1 to F12. `codeOf` gives the platform's code for a key's number. */
export function buildFunctionKeys<T>(codeOf: (number: number) => T): Record<string, T> {
  return Object.fromEntries(Array.from({ length: FUNCTION_KEY_COUNT }, (_, i) => [`f${i + 1}`, codeOf(i + 1)]));
}
