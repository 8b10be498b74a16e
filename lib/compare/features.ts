// The facts about each element that identify it across two versions of a screen.
import { cached } from "../core/collections.ts";
import { type Field, MASK, selfOrAncestor, type UiElement } from "../core/element.ts";
import { generatedIdSign, isNumberedId } from "../core/naming.ts";
import { isImage } from "../platform/roles.ts";
import { judgeNumbering } from "../screen/numbered_ids.ts";
import { MAX_ROW_NODES } from "../screen/rows.ts";
import { perScreen, type Screen } from "../screen/screen.ts";
import { type PreparedText, prepareText } from "./texts.ts";

/** An id or a label. Two names with the same `key` differ at most in case, accents and punctuation. */
export interface Name {
  key: string;
  field: Field;
  text: PreparedText;
}

export interface Features {
  /** Ids that are only slots are left out. */
  ids: Name[];
  /** The glyphs of an icon font are left out. */
  labels: Name[];
  /** The element's first label, or else the first label inside it. */
  title?: Name;
  /** The address of the link that the element is, or is inside. */
  link?: string;
  /** The control that the element is, or is inside. A list or page that takes touches is not a control. */
  control?: UiElement;
  kind: "field" | "control" | "static";
  /** False for a layout that has no id or label. Such a container is identified by its contents alone. */
  isLandmark: boolean;
}

/**
 * Returns true for an id that names a place and not what is in it. `android:id/button2` is the second button of any
 * dialog, `row_3` is any third row, and an obfuscator gives `a7` to another view in each build.
 */
export function isSlotId(id: string): boolean {
  return id.startsWith("android:") || isNumberedId(id) || generatedIdSign(id) === "obfuscated";
}

/** An obfuscator names views `a`, `b`, … `aa`, so most ids of an obfuscated screen have three characters or fewer. */
const SHORT_ID = /:id\/\w{1,3}$/;
const MIN_OBFUSCATED_IDS = 5;

function isObfuscated(elements: UiElement[]): boolean {
  const ids = elements.flatMap(({ fields }) => fields).filter(({ kind }) => kind === "id");
  const short = ids.filter(({ value }) => SHORT_ID.test(value)).length;
  return short >= MIN_OBFUSCATED_IDS && short * 2 > ids.length;
}

/** An icon font draws its pictures with private-use characters, which are not words. */
export function isIconGlyph(text: string): boolean {
  return /^\s*\p{Co}[\p{Co}\s]*$/u.test(text);
}

/**
 * Keeps the part of an address that survives a move to https or to another host. When a redirect, a proxy or an
 * archive has wrapped an address in its own, the inner address is the one that counts.
 */
function normalizeLink(href: string | undefined): string | undefined {
  if (!href || /^(#|javascript:)/i.test(href)) return undefined;
  const path = href.replace(/^.+[/=](?=https?:\/\/)/, "").replace(/^(\w+:)?\/\/[^/]+(?=\/[^?#])/, "").replace(
    /^(\w+:)?\/\/(www\.)?/,
    "",
  );
  return path.replace(/\/(index\.html?)?(?=$|[?#])/, "").toLowerCase() || "/";
}

/** An element with at most this many descendants can be a row or a control. A larger one is a section or a page. */
export function isRowSized({ node, lastNode }: UiElement): boolean {
  return lastNode - node <= MAX_ROW_NODES;
}

function isControl(element: UiElement): boolean {
  return element.actionable && !element.scrollable && element.region === undefined && isRowSized(element);
}

/** Returns the same element as `Features.control`, for a caller that does not need a whole screen's features. */
export function findControl(element: UiElement): UiElement | undefined {
  return selfOrAncestor(element, isControl);
}

/** The features of every element of a screen, indexed by `node`. */
export const featuresOf: (screen: Screen) => Features[] = perScreen((screen) => {
  const { all } = screen;
  const prepared = new Map<string, PreparedText>();
  const toNames = (fields: Field[]): Name[] => {
    const names = fields.map((field) => {
      const text = cached(prepared, field.value, prepareText);
      return { key: text.joined || text.text, field, text };
    });
    return names.filter(({ key }, i) => key !== "" && names.findIndex((name) => name.key === key) === i);
  };
  const hasObfuscatedIds = isObfuscated(all);
  const identifies = (id: string) => !isSlotId(id) && !(hasObfuscatedIds && SHORT_ID.test(id));
  const features: Features[] = [];
  for (const element of all) {
    const outer = element.parent && features[element.parent.node];
    const fields = element.fields.filter(({ value }) => value !== MASK);
    const ids = toNames(
      fields.filter((field) =>
        field.kind === "id" && identifies(field.value) && judgeNumbering(field, element, screen) !== "counter"
      ),
    );
    const labels = toNames(fields.filter(({ kind, value }) => kind === "label" && !isIconGlyph(value)));
    const control = isControl(element) ? element : outer?.control;
    features.push({
      ids,
      labels,
      link: normalizeLink(element.tag === "a" ? element.attrs.href : undefined) ?? outer?.link,
      control,
      kind: element.editable ? "field" : control ? "control" : "static",
      isLandmark: fields.length > 0 || control === element || isImage(element),
    });
  }
  for (const { node, children } of all.toReversed()) {
    features[node].title = features[node].labels[0] ??
      children.map((child) => features[child.node].title).find(Boolean);
  }
  return features;
});
