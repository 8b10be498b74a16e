import type { UiElement } from "../../../core/element.ts";
import type { Screen } from "../../../screen/screen.ts";
import { invalidAt, quotePiece, unchecked } from "../shared/problems.ts";
import { isInSource, isLeftOutOfSource } from "../shared/attributes.ts";

/** Booleans are the numbers 0 and 1, as in Foundation. Null is nil. */
export type Scalar = string | number | null;

export interface Key {
  type: "string" | "number" | "boolean";
  read(element: UiElement): Scalar;
}

/** Removes the prefix that the driver allows on a key: `wdName` becomes `name`. */
export function keyName(key: string, screen: Screen): string {
  return key.replace(screen.platform.locators.predicate!.prefixes, (_, first) => first.toLowerCase());
}

/**
 * Returns the type of a key such as `name` or `rect.x`, and a function that reads it from an element. Throws if the
 * driver has no such key, or if the page source does not show it.
 */
export function resolveKey(path: string, at: number, screen: Screen): Key {
  const { types, geometry, deviceOnly, fixes } = screen.platform.locators.predicate!;
  const [head, ...rest] = path.split(".");
  const name = keyName(head, screen);
  const isGeometry = name === "rect" && rest.length === 1 && geometry.includes(rest[0]);
  const isKnown = Object.hasOwn(types, name);
  if (!isKnown && head !== "UID" && !deviceOnly.test(name)) {
    const fix = Object.hasOwn(fixes, name)
      ? fixes[name]
      : Object.keys(types).find((key) => key.toLowerCase() === name.toLowerCase());
    const advice = fix ? `Use ${fix}` : `The keys are ${Object.keys(types).join(", ")}; a string needs quotes`;
    throw invalidAt(at, `${quotePiece(head)} is not a predicate key. ${advice}`);
  }
  const attr = isGeometry ? rest[0] : name;
  const type = isGeometry ? "number" : isKnown && rest.length === 0 ? types[name] : undefined;
  if (!type || (type === "string" ? isLeftOutOfSource(attr, screen) : !isInSource(attr, screen))) {
    throw unchecked(`Only the device can test ${quotePiece(path)}: this source does not show it`);
  }
  return {
    type,
    read({ attrs }) {
      const text = attrs[attr];
      if (text === undefined) return null;
      return type === "string" ? text : Number(type === "boolean" ? text === "true" : text);
    },
  };
}
