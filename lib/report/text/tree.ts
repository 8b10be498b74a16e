import { type Field, fieldOf, shownAttr, type UiElement } from "../../core/element.ts";
import { escapeUnseen, headOf, quoteShort } from "../../core/text.ts";
import { isObviousControl } from "../../platform/roles.ts";
import { type Outline, outlineOf, visibleOutline } from "../../screen/outline.ts";
import type { View } from "../../screen/refs.ts";
import { isInList, rowText } from "../../screen/rows.ts";
import { displayed, type Screen } from "../../screen/screen.ts";

const PLAIN_ID = /^[\w.:/-]{1,120}$/;
/** A container's label mostly repeats its children's, so less of it is shown. */
const SHOWN_CHARS = { leaf: 90, container: 48 };

/** `key=value` for each field; keys that share a value are joined, as in `text+desc="OK"`. */
export function fieldsText(screen: Screen, fields: Field[], length: number): string {
  const shown: { keys: string; value: string; isId: boolean }[] = [];
  for (const field of fields) {
    const [key, value] = displayed(screen, field);
    const twin = shown.find((other) => other.value === value);
    if (twin) twin.keys = twin.keys === screen.platform.impliedByLabel && !twin.isId ? key : `${twin.keys}+${key}`;
    else shown.push({ keys: key, value, isId: field.kind === "id" });
  }
  return shown.map(({ keys, value, isId }) =>
    `${keys}=${isId && PLAIN_ID.test(value) ? value : quoteShort(value, length)}`
  )
    .join(" ");
}

export function statesOf(element: UiElement): string[] {
  const states: string[] = [];
  if (element.actionable && !element.editable && !isObviousControl(element)) states.push("clickable");
  if (element.secretAttr) states.push("password");
  if (!element.enabled) states.push("disabled");
  if (element.checked !== undefined) states.push(element.checked ? "checked" : "unchecked");
  if (element.selected) states.push("selected");
  if (element.focused) states.push("focused");
  if (element.scrollable) states.push("scrollable");
  if (element.region === "modal") states.push("modal");
  if (!element.visible) states.push("hidden");
  return states;
}

/** The element as one line of the tree. */
export function lineOf({ screen, refOf }: View, element: UiElement, length?: number, shown = element.fields): string {
  if (element.region === "keyboard") return `${refOf(element)} Keyboard (keys folded)`;
  const fields = fieldsText(
    screen,
    shown,
    length ?? (element.children.length > 0 ? SHOWN_CHARS.container : SHOWN_CHARS.leaf),
  );
  const rest = [...(fields ? [fields] : []), ...statesOf(element)];
  const isPlain = rest.length > 0 && screen.platform.plainRoles?.test(element.role);
  return [refOf(element), ...isPlain ? [] : [escapeUnseen(headOf(element.role, 60))], ...rest].join(" ");
}

/** The line, with the row's text where the element alone does not say which one it is. */
export function lineInRow(view: View, element: UiElement, isAmbiguous = false): string {
  const needsRow = isAmbiguous || isInList(element) || element.fields.length === 0;
  const text = needsRow ? rowText(view.screen, element) : undefined;
  return lineOf(view, element, 80) + (text === undefined ? "" : ` (by ${quoteShort(text, 50)})`);
}

export interface Tree {
  /** What applies to every page: notices, then the platform and the count of hidden elements. */
  head: string[];
  lines: string[];
  outline: Outline;
}

function regionNotices({ entries }: Outline): string[] {
  const has = (region: string) => entries.some(({ element }) => element.region === region);
  return [
    ...has("web view") ? ["This screen holds a web view; control_device switch_context reads it as HTML."] : [],
    ...has("frame") ? ["The contents of frames and shadow roots are not shown."] : [],
  ];
}

export function renderTree(view: View, top?: UiElement, includeHidden = false): Tree {
  const { screen } = view;
  const outline = top || includeHidden ? outlineOf(screen, top, includeHidden) : visibleOutline(screen);
  const seenIds = new Set<string>();
  const lines = outline.entries.map(({ element, level }) => {
    const isText = !element.actionable && fieldOf(element, "label") !== undefined && outline === visibleOutline(screen);
    // Every row of a list repeats the ids of its texts; the first row shows them.
    const fields = element.fields.filter(({ kind, value }) => kind !== "id" || !isText || !seenIds.has(value));
    for (const { kind, value } of fields) if (isText && kind === "id") seenIds.add(value);
    return " ".repeat(Math.min(level, 40)) + lineOf(view, element, element === top ? 4000 : undefined, fields);
  });
  return {
    head: [
      ...regionNotices(outline).map((notice) => `Note: ${notice}`),
      screen.platform.name + (outline.hidden > 0 ? `; ${outline.hidden} hidden` : ""),
    ],
    lines: lines.length > 0 ? lines : ["(nothing visible)"],
    outline,
  };
}

/** How to read the tree's keys. It holds for every screen of a session, so it need be said only once. */
export function legendOf({ platform, setup }: Screen): string {
  return `Keys: ${escapeUnseen(headOf(platform.legend(setup.appPackage), 400))}; texts that share an id show it once`;
}

/** The attributes as the driver wrote them, a password's content masked. */
export function shownAttributes(element: UiElement): [string, string][] {
  return Object.keys(element.attrs).map((name) => [name, shownAttr(element, name)]);
}
