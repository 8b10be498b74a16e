// Helpers for the query generators, which take their ids and texts from the nodes of one screen.
import * as fc from "fast-check";

export const pick = (...values) => fc.constantFrom(...values);

/** A template whose holes are arbitraries, or plain values. */
export function join(parts, ...holes) {
  const arbitraries = holes.map((hole) => hole instanceof fc.Arbitrary ? hole : fc.constant(hole));
  return fc.tuple(...arbitraries).map((values) => String.raw({ raw: parts }, ...values));
}

/** Generates one of `rest` about once in `odds` times, and `common` otherwise. */
export function rarely(odds, common, ...rest) {
  return fc.oneof({ weight: odds - 1, arbitrary: common }, { weight: 1, arbitrary: fc.oneof(...rest) });
}

export const NAMES = ["text", "content-desc", "resource-id"];
export const FLAGS = ["clickable", "enabled", "checked", "checkable", "focusable", "focused", "selected", "scrollable"];

/** One of the node's names as [attribute, value], or its class if it has none. */
export function pickName({ attrs }) {
  const names = NAMES.filter((name) => attrs[name]);
  return pick(...(names.length ? names : ["class"]).map((name) => [name, attrs[name]]));
}

/** The value as a person might type it: usually right, sometimes in the wrong case or with a stray space. */
export function withMistakes(value) {
  return rarely(6, pick(value), pick(value.toLowerCase(), value.toUpperCase(), `${value} `, "Zeppelin"));
}

export function pickPart(value) {
  const characters = [...value];
  const half = Math.ceil(characters.length / 2);
  return pick(characters.slice(0, half).join(""), characters.slice(-half).join(""), value).chain(withMistakes);
}

export function asPattern(value) {
  const literal = (text) => text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
  const part = pickPart(value).map(literal);
  return rarely(
    10,
    fc.oneof(join`.*${part}.*`, join`^${part}.*`, join`.*${part}$`, join`${literal(value)}|Zeppelin`, part),
    pick("\\d+", "[A-Z][a-z]+", ".+", "\\w+\\s\\w+", "*x", "(", value),
    join`(?i).*${part}.*`,
  );
}
