import type { UiElement } from "../../../core/element.ts";
import type { Screen } from "../../../screen/screen.ts";
import { invalidAt, shown, unchecked } from "../shared/problems.ts";
import { isInSource, isLeftOutOfSource } from "../shared/attributes.ts";

/** Booleans are the numbers 0 and 1, as in Foundation. Null is nil. */
export type Scalar = string | number | null;

export interface Key {
  type: "string" | "number" | "boolean";
  read(element: UiElement): Scalar;
}

/** A key without the prefix that its driver allows, as `name` for `wdName`. */
export function keyName(key: string, screen: Screen): string {
  return key.replace(screen.platform.locators.predicate!.prefixes, (_, first) => first.toLowerCase());
}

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
    throw invalidAt(at, `${shown(head)} is not a predicate key. ${advice}`);
  }
  const attr = isGeometry ? rest[0] : name;
  const type = isGeometry ? "number" : isKnown && rest.length === 0 ? types[name] : undefined;
  if (!type || (type === "string" ? isLeftOutOfSource(attr, screen) : !isInSource(attr, screen))) {
    throw unchecked(`Only the device can test ${shown(path)}: this source does not show it`);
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
