// Writes a screen as an indented tree, with one line for each listed element: `e4 Button text="Add" id=add disabled`.
import { type Field, fieldOf, labelOf, shownAttr, type UiElement } from "../../../core/element.ts";
import { escapeInvisible, firstOf, headOf, quoteShort } from "../../../core/text.ts";
import { isObviousControl } from "../../../platform/roles.ts";
import { findControlCaption } from "../../../screen/caption.ts";
import { type Control, controlOf, factsOf, partsOf } from "../../../screen/control.ts";
import { isOverlay, overlayOver } from "../../../screen/layers.ts";
import { buildOutline, CONTAINER_CHARS, type Outline, visibleOutline } from "../../../screen/outline.ts";
import type { View } from "../../../screen/refs.ts";
import { findRowText, isInList } from "../../../screen/rows.ts";
import { displayed, isUnread, type Screen } from "../../../screen/screen.ts";

const PLAIN_ID = /^[\w.:/-]{1,120}$/;
const LEAF_CHARS = 90;
const MAX_SCROLL_BARS = 12;
const MAX_UNREAD = 8;
const MAX_ICON_NODES = 8;
const MAX_INDENT = 40;
/** The top element of a requested subtree shows this much of its text. */
const TOP_CHARS = 4000;

/** Writes `key=value` for each field. Keys that share a value are joined, as in `text+desc="OK"`. */
export function formatFields(screen: Screen, fields: Field[], length: number): string {
  const shown: { keys: string; value: string; isId: boolean }[] = [];
  for (const field of fields) {
    const [key, value] = displayed(screen, field);
    const same = shown.find((other) => other.value === value);
    if (same) same.keys = same.keys === screen.platform.impliedByLabel && !same.isId ? key : `${same.keys}+${key}`;
    else shown.push({ keys: key, value, isId: field.kind === "id" });
  }
  return shown.map(({ keys, value, isId }) =>
    `${keys}=${isId && PLAIN_ID.test(value) ? value : quoteShort(value, length)}`
  )
    .join(" ");
}

export function listStates(screen: Screen, element: UiElement): string[] {
  const facts = factsOf(screen, element);
  const states: string[] = [];
  if (facts.actionable && !facts.editable && !isObviousControl(facts)) states.push("clickable");
  if (facts.secretAttr) states.push("password");
  if (!facts.enabled) states.push("disabled");
  if (facts.checked !== undefined) states.push(facts.checked ? "checked" : "unchecked");
  if (facts.selected) states.push("selected");
  if (facts.focused) states.push("focused");
  if (facts.scrollable) states.push("scrollable");
  if (isOverlay(screen, element)) states.push("modal");
  if (!element.visible) states.push("hidden");
  else if (overlayOver(screen, element)) states.push("covered");
  return states;
}

/** True when the first field, shortened to `length`, already shows the second field's value. */
function includesField(first: Field, second: Field, length: number): boolean {
  const areLabels = first.kind === "label" && second.kind === "label";
  return first.value === second.value || (areLabels && headOf(first.value, length).includes(second.value));
}

/** Chooses the fields to show for each part of a control, leaving out repeats. The first list is the main part's. */
function chooseFieldsByPart({ parts, target, checked }: Control, length: number): Field[][] {
  if (parts.length === 1) return [target.fields];
  // A row repeats its switch's state as a value.
  const lists = parts.map((part) =>
    part.fields.filter(({ kind }) => kind !== "value" || checked === undefined || part === target)
  );
  // If the inner control has all the values of the outer node, the inner control's fields come first.
  const hasOuterValues = (list: Field[]) => lists[0].every(({ value }) => list.some((field) => field.value === value));
  const isTheControl = (part: UiElement) => part === target || (part.actionable && part.role === target.role);
  const own = parts.findIndex((part, i) => isTheControl(part) && hasOuterValues(lists[i]));
  if (own > 0) lists.unshift(...lists.splice(own, 1));
  const alreadyShown: Field[] = [];
  return lists.map((list) => {
    const added = list.filter((field) => !alreadyShown.some((earlier) => includesField(earlier, field, length)));
    alreadyShown.push(...added);
    return added;
  });
}

/**
 * Writes the classes of a web control that has no text, label or id, and those of its icon. They are all that tells a
 * back arrow from a plus sign when CSS draws both.
 */
function formatClasses(screen: Screen, { parts: [outer] }: Control): string {
  const nodes = screen.all.slice(outer.node, Math.min(outer.lastNode + 1, outer.node + MAX_ICON_NODES))
    .filter((node) => node === outer || !node.live?.hidden);
  if (nodes.some((node) => labelOf(node) !== undefined || (node !== outer && node.actionable))) return "";
  const classes = nodes.filter(({ attrs }) => attrs.class?.trim()).slice(0, 2)
    .map((node) => `${node === outer ? "" : "> "}class=${quoteShort(shownAttr(node, "class").trim(), LEAF_CHARS)}`);
  return classes.join(" ");
}

/** Writes the element as one line of the tree. Every part of a control gives that control's line. */
export function elementLine(
  { screen, refOf }: View,
  element: UiElement,
  length?: number,
  isShown?: (field: Field) => boolean,
): string {
  if (element.region === "keyboard") return `${refOf(element)} Keyboard (keys folded)`;
  const control = controlOf(screen, element);
  const isContainer = element.children.length > 0 && (control?.parts.length ?? 1) === 1;
  const chars = length ?? (isContainer ? CONTAINER_CHARS : LEAF_CHARS);
  const texts = (control ? chooseFieldsByPart(control, chars) : [element.fields])
    .map((fields) => formatFields(screen, isShown ? fields.filter(isShown) : fields, chars));
  const { role } = control ?? element;
  const states = listStates(screen, element);
  const isPlain = (texts[0] !== "" || (!control && states.length > 0 && !isOverlay(screen, element))) &&
    screen.platform.plainRoles?.test(role);
  const type = isPlain ? "" : escapeInvisible(headOf(role, 60));
  const parts = texts.map((text, i) => text && i > 0 ? `> ${text}` : text);
  if (control?.fields.length === 0 && !control.editable && element.live) parts.push(formatClasses(screen, control));
  return [refOf(element), type].concat(parts, states).filter(Boolean).join(" ");
}

const formatNearbyText = (text?: string) => text === undefined ? "" : ` (by ${quoteShort(text, 50)})`;

/** A web field's label, or else the text beside a control that has no label or id. */
function findCaptionText(screen: Screen, element: UiElement): string | undefined {
  const control = controlOf(screen, element);
  if (!control || (element.live && labelOf(control) !== undefined && !control.editable)) return undefined;
  const name = control.parts.find(({ live }) => live?.name)?.live?.name;
  if (name) {
    return control.fields.some(({ value }) => value === name) ? undefined : screen.passwords?.mask(name) ?? name;
  }
  // CSS may draw a field's caption before the field and write it after, so on the web an id does not replace the caption.
  const isWebField = element.live !== undefined && (control.editable || control.checked !== undefined);
  const isUnnamed = control.fields.every(({ kind }) => kind === "value" || (kind === "id" && isWebField));
  const caption = isUnnamed ? findControlCaption(screen, control) : undefined;
  return caption && labelOf(caption)!;
}

/**
 * Writes the element's line, adding its caption or its row's text when the line alone does not identify the element.
 */
export function lineInRow(view: View, element: UiElement, isAmbiguous = false): string {
  const { screen } = view;
  const { fields } = factsOf(screen, element);
  const caption = isInList(element) ? undefined : findCaptionText(screen, element);
  const needsRow = isAmbiguous || isInList(element) || fields.length === 0;
  const text = caption ?? (needsRow ? findRowText(screen, controlOf(screen, element)?.title ?? element) : undefined);
  return elementLine(view, element, 80) +
    formatNearbyText(fields.some(({ value }) => value === text) ? undefined : text);
}

export interface Tree {
  /** The lines to repeat on every page of the reply: notices, then the platform and the count of hidden elements. */
  head: string[];
  lines: string[];
  outline: Outline;
}

function regionNotices({ screen, refOf }: View, { entries }: Outline): string[] {
  const overlays = new Set(entries.flatMap(({ element }) => element.visible && overlayOver(screen, element) || []));
  const has = (region: string) => entries.some(({ element }) => element.region === region);
  const unread = entries.flatMap(({ element }) => isUnread(element) ? [refOf(element)] : []);
  return [
    ...[...overlays].map((front) => `Elements marked covered are behind ${refOf(front)}, and cannot be used.`),
    ...has("web view") ? ["This screen holds a web view; switch to its context to read it as HTML."] : [],
    ...unread.length > 0
      ? [`The content of the frame or shadow root of ${firstOf(unread, MAX_UNREAD).join(", ")} was not read.`]
      : [],
  ];
}

/** Writes each distinct scroll bar once. Its label and value say how long a list is, and how far it is scrolled. */
function formatScrollBars({ scrollBars }: Outline): string {
  const texts = scrollBars.map((bar) => {
    const position = fieldOf(bar, "value")?.value ?? "0";
    return quoteShort(labelOf(bar) ?? "", 50) +
      (/[1-9]/.test(position) ? ` at ${quoteShort(position, 8)}` : "");
  });
  return texts.length > 0 ? `; ${firstOf([...new Set(texts)], MAX_SCROLL_BARS).join(", ")}` : "";
}

export function renderTree(view: View, top?: UiElement, includeHidden = false): Tree {
  const { screen } = view;
  const outline = top || includeHidden ? buildOutline(screen, top, includeHidden) : visibleOutline(screen);
  const seenIds = new Set<string>();
  const lines = outline.entries.map(({ element, level }) => {
    // Every row of a list repeats the ids of its texts, so only the first row shows them.
    const textIds = outline !== visibleOutline(screen)
      ? []
      : partsOf(screen, element).flatMap((part) =>
        !part.actionable && fieldOf(part, "label") ? part.fields.filter(({ kind }) => kind === "id") : []
      );
    const isShown = (field: Field) => !textIds.includes(field) || !seenIds.has(field.value);
    const line = elementLine(view, element, top && level === 0 ? TOP_CHARS : undefined, isShown);
    for (const { value } of textIds) seenIds.add(value);
    return " ".repeat(Math.min(level, MAX_INDENT)) + line + formatNearbyText(findCaptionText(screen, element));
  });
  return {
    head: [
      ...regionNotices(view, outline).map((notice) => `Note: ${notice}`),
      screen.platform.name + (outline.hidden > 0 ? `; ${outline.hidden} hidden` : "") + formatScrollBars(outline),
    ],
    lines: lines.length > 0 ? lines : ["(nothing visible)"],
    outline,
  };
}

/** Explains the keys in the tree. The legend is the same for every screen of a session, so it is shown only once. */
export function writeLegend({ platform, setup }: Screen): string {
  return `Keys: ${
    escapeInvisible(headOf(platform.legend(setup.appPackage), 400))
  }; texts that share an id show it once; > starts another node of the same control; by gives a text nearby`;
}

/** The attributes as the driver wrote them, with any password masked. */
export function shownAttributes(element: UiElement): [string, string][] {
  return Object.keys(element.attrs).map((name) => [name, shownAttr(element, name)]);
}
