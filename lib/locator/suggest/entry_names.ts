// Names the entries of a page object.
//
// A name is a few words and the kind of element, such as `loginButton` or `emailField`. A button or a toggle takes its
// words from a short label that no other control has. Any other element takes them from its id, since its text is data.
// A generated id is never used. For example, the button `backBtn` that says "Back" is `backButton`, and the field
// `ion-input-4` with the label "City" is `cityField`.
import { type Facts, labelOf, type UiElement } from "../../core/element.ts";
import type { Relation } from "../../core/locator.ts";
import { localId, volatileSign } from "../../core/naming.ts";
import { isButton, isImage } from "../../platform/roles.ts";
import { findControlCaption } from "../../screen/caption.ts";
import { controlOf, factsOf, partsOf } from "../../screen/control.ts";
import { listControls } from "../../screen/outline.ts";
import { isInList, listRowOf } from "../../screen/rows.ts";
import { perScreen, type Screen } from "../../screen/screen.ts";
import { rankAttributes } from "./attribute_candidates.ts";
import { includesState } from "./static_text.ts";
import { bestLocator } from "./suggest.ts";

const MAX_NAME_WORDS = 4;
/** The kinds of locator whose anchor says what the element is for. */
const NAMING_RELATIONS: ReadonlySet<Relation> = new Set(["follows", "precedes", "in row"]);

export type Kind = "field" | "toggle" | "button" | "row" | "control" | "image" | "view" | "text";

export function splitIntoWords(text: string): string[] {
  const words = text.normalize("NFKC").replace(/(\p{Ll})(\p{Lu})/gu, "$1 $2").toLowerCase()
    .match(/[\p{L}\p{Nd}][\p{L}\p{Mn}\p{Mc}\p{Nd}]*/gu) ?? [];
  return words.map((word) => word === "btn" ? "button" : word.replace(/\p{Default_Ignorable_Code_Point}/gu, ""));
}

export function classifyElement(element: UiElement, screen: Screen): Kind {
  const control = controlOf(screen, element);
  if (!control) {
    return isImage(element) ? "image" : element.fields.every(({ kind }) => kind === "id") ? "view" : "text";
  }
  if (control.editable) return "field";
  if (control.checked !== undefined) return "toggle";
  if (isButton(control)) return "button";
  return listRowOf(control.target) === control.parts[0] ? "row" : "control";
}

/** Lists the ids that a developer chose for these nodes, without an Android package. */
export function listTestIds(nodes: UiElement[], screen: Screen): string[] {
  return nodes.flatMap((node) => rankAttributes(node, screen))
    .filter(({ kind, tier }) => kind === "id" && tier === "stable").map(({ value }) => localId(value));
}

const controlsByLabel = perScreen((screen) =>
  Map.groupBy(listControls(screen), (control) => labelOf(factsOf(screen, control)))
);

/** True for a label that makes a better name than an id does: short, fixed, in ASCII, and on this control only. */
function isGoodName(label: string, element: UiElement, screen: Screen): boolean {
  const control = controlOf(screen, element);
  return control !== undefined && !control.editable && !isInList(element) && /^[ -~]+$/.test(label) &&
    splitIntoWords(label).length <= MAX_NAME_WORDS && !volatileSign(label) && !includesState(label, element, control) &&
    controlsByLabel(screen).get(label)?.length === 1;
}

/** Returns the text by which a person knows an element that has no label of its own. */
export function findCaptionText(element: UiElement, screen: Screen): string | undefined {
  const control = controlOf(screen, element);
  const caption = control && findControlCaption(screen, control);
  return partsOf(screen, element).map(({ live }) => live?.name).find(Boolean) ?? (caption && labelOf(caption));
}

/** For an element with no id or text, the CSS class or the neighbour's text that its locator uses. */
function findLocatorWords(element: UiElement, screen: Screen): string | undefined {
  const { value = "", reason } = bestLocator(element, screen) ?? {};
  if (reason?.risks.some(({ code }) => code === "css class")) return /\.([\w-]+)$/.exec(value)?.[1];
  const basis = reason?.basis;
  return basis && "anchor" in basis && NAMING_RELATIONS.has(basis.code) ? localId(basis.anchor) : undefined;
}

/** Returns a name in camel case. `rowText` is not used in it, since that text describes only one row of a template. */
export function chooseName(element: UiElement, screen: Screen, rowText?: string): string {
  const isTarget = controlOf(screen, element)?.target === element;
  const facts: Facts = isTarget ? factsOf(screen, element) : element;
  const label = labelOf(facts);
  const caption = findCaptionText(element, screen);
  const ids = listTestIds(isTarget ? partsOf(screen, element) : [element], screen);
  const sources = [
    isTarget && label && isGoodName(label, element, screen) ? label : undefined,
    // The radio buttons of a group share a `name`.
    rowText === undefined && partsOf(screen, element).some(({ attrs }) => attrs.type === "radio")
      ? label ?? caption
      : undefined,
    ...ids,
    // The label of a field is often a placeholder with an example in it.
    ...facts.editable ? [caption, label] : [label, caption],
    findLocatorWords(element, screen),
  ];
  const words =
    sources.filter((text) => text !== rowText).map((text) => splitIntoWords(text ?? "").slice(0, MAX_NAME_WORDS))
      .find(({ length }) => length > 0) ?? [];
  const ownKind = isTarget || !controlOf(screen, element) ? classifyElement(element, screen) : "text";
  const kind = ownKind !== "field" && ownKind !== "toggle" && splitIntoWords(ids[0] ?? "").includes("button")
    ? "button"
    : ownKind;
  // Adding the kind ensures that the name starts with a letter and is not a keyword in any language.
  const all = /^\p{Nd}/u.test(words[0] ?? "") ? [kind, ...words] : words.includes(kind) ? words : [...words, kind];
  return all.map((word, i) => i === 0 ? word : word.replace(/^./u, (first) => first.toUpperCase())).join("");
}

/** Adds a number to each name that an earlier one has. Case is ignored, as it is in the name of a Robot keyword. */
export function numberRepeatedNames(names: string[]): string[] {
  const lastSuffixes = new Map<string, number>();
  return names.map((base) => {
    let name = base;
    while (lastSuffixes.has(name.toLowerCase())) {
      const suffix = lastSuffixes.get(base.toLowerCase())! + 1;
      lastSuffixes.set(base.toLowerCase(), suffix);
      name = base + suffix;
    }
    lastSuffixes.set(name.toLowerCase(), 1);
    return name;
  });
}
