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

interface Vocabulary {
  types: Record<string, Key["type"]>;
  /** Keys that the device has and that no source shows in a comparable form. */
  deviceOnly: RegExp;
  /** What to write for a key that is known not to exist. */
  fixes: Record<string, string>;
}

const GEOMETRY = ["x", "y", "width", "height"];

const IOS: Vocabulary = {
  types: {
    name: "string",
    label: "string",
    value: "string",
    type: "string",
    placeholderValue: "string",
    traits: "string",
    enabled: "boolean",
    visible: "boolean",
    accessible: "boolean",
    selected: "boolean",
    focused: "boolean",
    hittable: "boolean",
    index: "number",
  },
  deviceOnly: /^(?:rect|frame|uID|uid|accessibilityContainer|nativeFrame|minValue|maxValue|customActions)$/,
  fixes: {
    identifier: "name",
    id: "name",
    accessibilityIdentifier: "name",
    accessibilityLabel: "label",
    text: "label",
    title: "label",
    elementType: "type",
    class: "type",
    className: "type",
    placeholder: "placeholderValue",
    displayed: "visible",
    ...Object.fromEntries(GEOMETRY.map((name) => [name, `rect.${name}`])),
  },
};

const MAC: Vocabulary = {
  types: {
    identifier: "string",
    label: "string",
    title: "string",
    value: "string",
    placeholderValue: "string",
    elementType: "number",
    enabled: "boolean",
    selected: "boolean",
  },
  // Mac2 hands the predicate to XCTest, whose other keys we do not know.
  deviceOnly: /^(?!(?:name|type|visible)$)/,
  fixes: { name: "identifier", type: "elementType, which is a number" },
};

export function resolveKey(path: string, at: number, screen: Screen): Key {
  const isMac = screen.platform.locators.xpath.engine === "mac2";
  const { types, deviceOnly, fixes } = isMac ? MAC : IOS;
  const [head, ...rest] = path.split(".");
  const name = head.replace(isMac ? /^is([A-Z])/ : /^(?:isWD|wd|is)([A-Z])/, (_, first) => first.toLowerCase());
  const isGeometry = !isMac && name === "rect" && rest.length === 1 && GEOMETRY.includes(rest[0]);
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
  if (!type || (type === "string" ? !isMac && isLeftOutOfSource(attr, screen) : !isInSource(attr, screen))) {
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
