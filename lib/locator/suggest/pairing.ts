// Merges the page objects of one screen on Android and on iOS.
//
// Input: the two screens. Output: one entry for each control, with its locator on each platform that has it.
//
// 1. Pair two entries that have the same test id, and failing that, two of one kind that have the same label or caption.
// 2. Drop a pair if either entry could also be another one, or if anything else about the two disagrees.
// 3. Give a pair one locator if that locator is among the most durable on both platforms.
//
// Nothing is paired by position or by a similar text, since a test would then tap another control on one platform.
// For example, Android's `id/login_button` and iOS's `loginButton` are a pair. "Sign in" and "Log in" with no ids are
// two entries, each on one platform only.
import type { Call } from "../../core/call.ts";
import { labelOf, type UiElement } from "../../core/element.ts";
import type { Locator, Suggestion } from "../../core/locator.ts";
import { controlOf, partsOf } from "../../screen/control.ts";
import { listRowOf, subtreeLabels } from "../../screen/rows.ts";
import type { Screen } from "../../screen/screen.ts";
import { classifyElement, findCaptionText, listTestIds, numberRepeatedNames, splitIntoWords } from "./entry_names.ts";
import { buildPageObject, type Entry, selectPageElements } from "./page_object.ts";
import { suggest, suggestXPaths } from "./suggest.ts";

export const SIDES = ["android", "ios"] as const;
export type Side = (typeof SIDES)[number];

export interface SharedEntry {
  /** In camel case, and unique in the page object. */
  name: string;
  /** Absent for a platform that does not have the element. The two are one object if one locator serves both. */
  android?: Suggestion;
  ios?: Suggestion;
  /** Set for a template: the texts that select its rows, on either platform. */
  rows?: string[];
  pairedBy?: "id" | "label";
}

/** An entry of one platform's page object, with everything that says which control it is. */
interface Described {
  entry: Entry;
  /** Most durable first. */
  locators: Suggestion[];
  /** `unknown` has only an id. iOS does not say whether such an element takes taps. */
  kind: "field" | "toggle" | "tappable" | "text" | "unknown";
  ids: string[];
  labels: string[];
  /** The title of the element's list row, unless the entry is a template. */
  rowTitle?: string;
}

type Evidence = "ids" | "labels";

/** Android shows a button's label in capitals, and a caption may end in a colon. "+1" and "-1" must stay different. */
const normalizeLabel = (label: string) => label.toLowerCase().replace(/[\s\p{Co}]+/gu, " ").replace(/: ?$/, "").trim();

function classify(element: UiElement, screen: Screen, isControl: boolean): Described["kind"] {
  if (!isControl) return labelOf(element) === undefined ? "unknown" : "text";
  const kind = classifyElement(element, screen);
  return kind === "field" || kind === "toggle" ? kind : "tappable";
}

function listLabels(element: UiElement, parts: UiElement[], screen: Screen): string[] {
  const title = controlOf(screen, element)?.title;
  const own = [...parts, ...title ? [title] : []].flatMap(({ fields }) => fields).filter(({ kind }) =>
    kind === "label"
  );
  // A bare switch says only "ON" or "OFF", which is its state and not its name.
  const labels = own.map(({ value }) => normalizeLabel(value)).filter((label) => !/^(on|off|)$/.test(label));
  const isCaptioned = element.editable || element.checked !== undefined;
  const caption = labels.length === 0 && isCaptioned ? findCaptionText(element, screen) : undefined;
  return caption ? [normalizeLabel(caption)] : labels;
}

function describeEntry(entry: Entry, screen: Screen): Described {
  const { element, rows, locator } = entry;
  const isControl = controlOf(screen, element)?.target === element;
  const partsFor = (each: UiElement) => isControl ? partsOf(screen, each) : [each];
  const row = rows ? undefined : listRowOf(element);
  const rowTitle = row && subtreeLabels(screen)[row.node];
  return {
    entry,
    locators: rows ? [locator!] : [...suggest(element, screen), ...suggestXPaths(element, screen)],
    kind: classify(element, screen, isControl),
    ids: listTestIds(partsFor(element), screen).map((id) => splitIntoWords(id).join(" ")).filter(Boolean),
    labels: [...new Set((rows ?? [entry]).flatMap((each) => listLabels(each.element, partsFor(each.element), screen)))],
    rowTitle: rowTitle && normalizeLabel(rowTitle),
  };
}

function haveFittingKinds(a: Described, b: Described, evidence: Evidence): boolean {
  if (a.kind === b.kind) return true;
  const mayBeTapped = ({ kind }: Described) => kind !== "field" && kind !== "toggle";
  // A heading and a button often have the same label, as "Login" does. They do not have the same id.
  return evidence === "ids" && mayBeTapped(a) && mayBeTapped(b);
}

/** Returns a function that lists the entries of `others` that share an id, or a label, with a given entry. */
function indexBy(others: Described[], evidence: Evidence): (entry: Described) => Described[] {
  const byKey = Map.groupBy(
    others.flatMap((other) => other[evidence].map((key) => ({ key, other }))),
    ({ key }) => key,
  );
  return (entry) =>
    [...new Set(entry[evidence].flatMap((key) => byKey.get(key) ?? []).map(({ other }) => other))].filter((other) =>
      haveFittingKinds(entry, other, evidence) && !entry.entry.rows === !other.entry.rows
    );
}

type Indexes = Record<Evidence, (entry: Described) => Described[]>;
const buildIndexes = (entries: Described[]): Indexes => (
  { ids: indexBy(entries, "ids"), labels: indexBy(entries, "labels") }
);

/** True if something other than the shared id or label says that these are two controls. */
function disagree(a: Described, b: Described, evidence: Evidence, inA: Indexes, inB: Indexes): boolean {
  if (a.rowTitle !== undefined && b.rowTitle !== undefined && a.rowTitle !== b.rowTitle) return true;
  // Two templates must be filled in with the same texts.
  const rowTexts = new Set(a.entry.rows?.map(({ text }) => text));
  if (b.entry.rows?.every(({ text }) => !rowTexts.has(text))) return true;
  const other = evidence === "ids" ? "labels" : "ids";
  const pointsElsewhere = (matches: Described[], partner: Described) =>
    matches.length > 0 && !matches.includes(partner);
  if (pointsElsewhere(inB[other](a), b) || pointsElsewhere(inA[other](b), a)) return true;
  // Two teams may each choose a one-word id, such as `title` or `action`, for different things.
  const sharesOnlyAWord = evidence === "ids" && a.ids.every((id) => !b.ids.includes(id) || !id.includes(" "));
  const haveOtherLabels = a.labels.length > 0 && b.labels.length > 0 &&
    !a.labels.some((each) => b.labels.includes(each));
  return sharesOnlyAWord && haveOtherLabels && a.kind !== "field";
}

/** Steps 1 and 2. Returns the partner in `ios` of each Android entry that has one. */
function findPairs(android: Described[], ios: Described[]): Map<Described, [partner: Described, by: Evidence]> {
  const inAndroid = buildIndexes(android);
  const inIos = buildIndexes(ios);
  const pairs = new Map<Described, [Described, Evidence]>();
  for (const entry of android) {
    const evidence = (["ids", "labels"] as const).find((each) => {
      const matches = inIos[each](entry);
      return matches.length === 1 && inAndroid[each](matches[0]).length === 1 &&
        !disagree(entry, matches[0], each, inAndroid, inIos);
    });
    if (evidence) pairs.set(entry, [inIos[evidence](entry)[0], evidence]);
  }
  return pairs;
}

/** Step 3. Each list holds only locators that were proven on its own screen, so one that is in both finds both. */
function chooseLocators([android, ios]: Suggestion[][]): Pick<SharedEntry, Side> {
  const amongBest = (all: Suggestion[]) => all.filter(({ tier }) => tier === all[0].tier);
  const shared = amongBest(android).find((a) => amongBest(ios).some((b) => a.using === b.using && a.value === b.value));
  return { android: shared ?? android[0], ios: shared ?? ios[0] };
}

/** Returns undefined for a screen of any other platform, and for a web page. */
export function sideOf({ platform }: Screen): Side | undefined {
  if (platform.family === "android") return "android";
  return platform.suits?.("ios", {}) ? "ios" : undefined;
}

/** Paired entries come first. `canSend` rejects the locators that the user's client cannot send. */
export async function buildSharedPageObject(
  { android, ios }: Record<Side, Screen>,
  call: Call,
  canSend: (locator: Locator) => boolean = () => true,
): Promise<SharedEntry[]> {
  const describe = async (screen: Screen) =>
    buildPageObject(screen, await selectPageElements(screen, call)).map((entry) => describeEntry(entry, screen));
  const described = { android: await describe(android), ios: await describe(ios) };
  const pairs = findPairs(described.android, described.ios);
  const paired = new Set([...pairs.values()].map(([partner]) => partner));

  const merge = (sides: (Described | undefined)[], evidence?: Evidence): SharedEntry => {
    const present = sides.filter((side) => side !== undefined);
    // A name from an id says more than one from a text, which may be data.
    const { entry } = present.find(({ ids }) => ids.length > 0) ?? present[0];
    return {
      name: entry.name,
      ...chooseLocators(sides.map((side) => side?.locators.filter(canSend) ?? [])),
      rows: entry.rows && [...new Set(present.flatMap((side) => side.entry.rows!.map(({ text }) => text)))],
      pairedBy: evidence && (evidence === "ids" ? "id" : "label"),
    };
  };
  const entries = [
    ...[...pairs].map(([entry, [partner, evidence]]) => merge([entry, partner], evidence)),
    ...described.android.filter((entry) => !pairs.has(entry)).map((entry) => merge([entry, undefined])),
    ...described.ios.filter((entry) => !paired.has(entry)).map((entry) => merge([undefined, entry])),
  ].filter((entry) => entry.android || entry.ios);
  const names = numberRepeatedNames(entries.map(({ name }) => name));
  return entries.map((entry, i) => ({ ...entry, name: names[i] }));
}
