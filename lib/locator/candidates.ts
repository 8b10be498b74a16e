// Each form of locator, built together with the proof that it selects one element. A proof is a few index look-ups,
// so the locators of a whole screen cost in step with its size.
import { ancestorsOf, isInside, type UiElement } from "../core/element.ts";
import { volatileSign } from "../core/naming.ts";
import { quoteShort } from "../core/text.ts";
import { isInList, ROW_SIZE } from "../screen/rows.ts";
import { cluesOf, combine, type Grade, gradeLabel, rankOf } from "./clues.ts";
import type { Anchor, Name, Names } from "./names.ts";
import type { Query, Step } from "./query.ts";

export interface Candidate {
  query: Query;
  grade: Grade;
  /** What it relies on beyond the element itself. */
  basis?: string;
}

const down = ({ match }: Name): Step => ({ ...match, axis: "descendant" });
const stable = (cost: number, warning?: string): Grade => ({ tier: "stable", cost, warning });
const named = ({ clue }: Anchor) => quoteShort(clue.value.replace(/^[\w.]+:id\//, ""), 40);
const isDurable = ({ grade }: Name) => !grade.fleeting;

/** NovaWindows answers only attribute tests and child steps in the standard way. */
function childStepsOnly({ screen }: Names): boolean {
  return screen.platform.locators.xpath.engine === "novawindows";
}

/** The element's own unique names: the best for each of its values. */
export function direct(element: UiElement, names: Names): Candidate[] {
  const used = new Set<string>();
  return names.of(element).flatMap((name) => {
    if (!name.clue || used.has(name.clue.value + name.grade.tier) || !names.isUnique(name)) return [];
    used.add(name.clue.value + name.grade.tier);
    return { query: { steps: [down(name)] }, grade: name.grade };
  });
}

/** The steady start of a label that goes on to another line, or to a number that will change. */
export function byPrefix(element: UiElement, names: Names): Candidate[] {
  if (childStepsOnly(names)) return [];
  return cluesOf(element, names.screen).flatMap(({ attr, value, kind }) => {
    if (kind !== "label" || attr.startsWith("#")) return [];
    const start = (volatileSign(value) ? /^[^\d\p{Sc}\n\r]*/u : /^[^\n\r]*(?=[\n\r])/).exec(value)?.[0].replace(
      /[\s(,:-]+$/,
      "",
    );
    if (!start || !/\p{L}{3}/u.test(start) || !names.lookup.isUniquePrefix(attr, start)) return [];
    const step: Step = { axis: "descendant", where: [], prefix: [attr, start] };
    return {
      query: { steps: [step] },
      grade: combine(gradeLabel(start, false), stable(10)),
      basis: "the label's steady start",
    };
  }).slice(0, 1);
}

/** Steps from `scope` that reach this element and no other. */
function reach(element: UiElement, scope: UiElement, names: Names): (Name & { steps: Step[] }) | undefined {
  const name = names.of(element).find((each) => isDurable(each) && names.lookup.countUnder(each.match, scope) === 1);
  if (!name) {
    const isOnlyChild = element.parent === scope && scope.children.length <= ROW_SIZE &&
      scope.children.every((child) => child === element || child.tag !== element.tag);
    const match = { tag: element.tag, where: [] };
    return isOnlyChild ? { match, grade: stable(70), steps: [{ ...match, axis: "child" }] } : undefined;
  }
  if (!childStepsOnly(names)) return { ...name, steps: [down(name)] };
  const between = ancestorsOf(element).filter((ancestor) => isInside(ancestor, scope)).reverse();
  const steps = between.map(({ tag }): Step => ({ axis: "child", tag, where: [] }));
  return { ...name, steps: [...steps, { ...name.match, tag: element.tag, axis: "child" }] };
}

/** Inside an ancestor that has a unique name: `//*[@resource-id="yearly"]//*[@resource-id="choose"]`. */
export function underAncestor(element: UiElement, names: Names): Candidate[] {
  const found: Candidate[] = [];
  for (const ancestor of ancestorsOf(element)) {
    const anchor = names.anchorAt(ancestor);
    if (!anchor) continue;
    const target = reach(element, ancestor, names);
    if (!target) break;
    // A type alone identifies the input of a named field, but not whatever happens to be alone in a section.
    const isTight = element.depth - ancestor.depth <= 3 && ancestor.lastNode - ancestor.node <= 12 &&
      !ancestor.scrollable &&
      ancestor.region !== "list";
    const hasLabel = !element.editable &&
      element.fields.some(({ kind, value }) => kind === "label" && !volatileSign(value));
    const warning = `breaks when a second ${element.role} is added there`;
    const form: Grade = target.clue
      ? stable(30)
      : isTight && !hasLabel
      ? stable(30, warning)
      : { tier: "position", cost: 0, warning };
    const grade = combine(target.grade, anchor.grade, form);
    // In a list, an id that is unique under the whole list is so only until the next scroll.
    if (ancestor.region === "list" && target.clue?.kind === "id") break;
    found.push({ query: { steps: [down(anchor), ...target.steps] }, grade, basis: `inside ${named(anchor)}` });
    if (anchor.grade.tier === "stable" || found.length === 3) break;
  }
  return found.sort((a, b) => rankOf(a.grade) - rankOf(b.grade)).slice(0, 1);
}

/**
 * Steps that select the `row` around a unique `anchor`. Outer elements that hold the anchor too may be selected with
 * it, if `isHarmless` accepts the outermost.
 */
function selectRow(
  row: UiElement,
  anchor: Anchor,
  names: Names,
  isHarmless: (outermost: UiElement) => boolean,
): { steps: Step[]; grade: Grade } {
  const holders = ancestorsOf(anchor.element).filter(({ node }) => node >= names.screen.elements[0].node);
  for (const name of names.of(row)) {
    if (name.clue && name.grade.tier !== "stable") continue;
    const matching = holders.filter((holder) => names.lookup.passes(holder, name.match));
    if (matching.length === 1 || (matching[0] === row && isHarmless(matching.at(-1)!))) {
      return { steps: [{ ...down(name), has: anchor.match }], grade: stable(0) };
    }
  }
  const list = row.parent && names.anchorAt(row.parent, "id");
  if (list?.grade.tier === "stable") {
    return { steps: [down(list), { axis: "child", where: [], has: anchor.match }], grade: stable(5) };
  }
  const hops = anchor.element.depth - row.depth;
  const steps = [down(anchor), ...Array.from({ length: hops }, (): Step => ({ axis: "parent", where: [] }))];
  return { steps, grade: stable(5 * hops, "relies on the nesting") };
}

/** In a list, an id that only one row shows (a badge, say) is not that row's name. */
function anchorsInside(scope: UiElement, names: Names): Anchor[] {
  const kinds = isInList(scope) ? ["label" as const] : ["id" as const, "label" as const];
  return kinds.flatMap((kind) => names.anchorInside(scope, kind) ?? []);
}

/** By what it holds: "the row that says Bike Light". */
export function byContent(element: UiElement, names: Names): Candidate[] {
  if (childStepsOnly(names) || element.lastNode - element.node > ROW_SIZE || element.scrollable) return [];
  return anchorsInside(element, names).map((anchor) => {
    const { steps, grade } = selectRow(element, anchor, names, () => false);
    return { query: { steps }, grade: combine(anchor.grade, grade, stable(35)), basis: `holds ${named(anchor)}` };
  });
}

/** By its row's label: "the Add button in the row that says Bike Light". */
export function inRow(element: UiElement, names: Names): Candidate[] {
  if (childStepsOnly(names)) return [];
  for (const row of ancestorsOf(element)) {
    if (row.lastNode - row.node > ROW_SIZE || row.region === "list" || row.node <= names.screen.elements[0].node) break;
    const anchor = names.anchorInside(row, "label");
    if (!anchor) continue;
    if (anchor.element === element || isInside(anchor.element, element) || isInside(element, anchor.element)) break;
    const target = reach(element, row, names);
    if (!target) break;
    // A row's title is worth a wider search when the nearest label is only its price.
    const title = row.parent && row.parent.region !== "list" && names.anchorInside(row.parent, "label");
    const isWeak = title && title.grade.cost + 100 < anchor.grade.cost &&
      row.parent!.lastNode - row.parent!.node <= ROW_SIZE;
    if (isWeak && reach(element, row.parent!, names)) continue;
    const isHarmless = (outer: UiElement) =>
      target.steps[0].axis === "descendant" && names.lookup.countUnder(target.match, outer) === 1 &&
      names.lookup.all(target.match).length === 1;
    const { steps, grade } = selectRow(row, anchor, names, isHarmless);
    return [{
      query: { steps: [...steps, ...target.steps] },
      grade: combine(anchor.grade, target.grade, grade, stable(target.clue?.kind === "id" ? 0 : 30)),
      basis: `in the row of ${named(anchor)}`,
    }];
  }
  return [];
}

const siblingPlaces = new WeakMap<UiElement, { index: number; amongTag: number; ofTag: { count: number } }>();

function placeOf(element: UiElement): { index: number; amongTag: number; ofTag: { count: number } } {
  if (!siblingPlaces.has(element)) {
    const counters = new Map<string, { count: number }>();
    (element.parent?.children ?? [element]).forEach((sibling, index) => {
      const ofTag = counters.get(sibling.tag) ?? { count: 0 };
      counters.set(sibling.tag, ofTag);
      siblingPlaces.set(sibling, { index, amongTag: ++ofTag.count, ofTag });
    });
  }
  return siblingPlaces.get(element)!;
}

/** After its caption: "the field that follows Email". Rows of a list are no captions for one another. */
export function afterLabel(element: UiElement, names: Names): Candidate[] {
  if (childStepsOnly(names)) return [];
  for (const holder of [element, ...ancestorsOf(element).slice(0, 2)]) {
    const caption = holder.parent?.children[placeOf(holder).index - 1];
    if (!caption) continue;
    const anchor = caption.actionable || holder.parent!.region === "list" ? undefined : names.anchorAt(caption);
    const target = holder === element ? { steps: [], grade: stable(0) } : reach(element, holder, names);
    if (!anchor || !target) break;
    const steps: Step[] = [down(anchor), { axis: "next", tag: holder.tag, where: [] }, ...target.steps];
    const form: Grade = { tier: "text", cost: 90, warning: "relies on the order of the two" };
    return [{ query: { steps }, grade: combine(anchor.grade, target.grade, form), basis: `follows ${named(anchor)}` }];
  }
  return [];
}

const BY_POSITION: Grade = { tier: "position", cost: 200, warning: "breaks when the order or the layout changes" };

/** Child steps from `scope`, or from the top of the document that XPath sees. It exists for every element. */
export function byPath(element: UiElement, names: Names, scope?: Anchor): Candidate[] {
  const { all, elements, platform } = names.screen;
  const top =
    { source: all[0].depth, element: elements[0].depth, below: elements[0].depth + 1 }[platform.locators.xpath.root];
  const steps = [element, ...ancestorsOf(element)].filter(({ depth }) =>
    depth >= (scope ? scope.element.depth + 1 : top)
  )
    .reverse().map((each): Step => {
      const { amongTag, ofTag } = placeOf(each);
      return { axis: "child", tag: each.tag, where: [], position: ofTag.count > 1 ? amongTag : undefined };
    });
  if (steps.length === 0) return [];
  return [{ query: { steps: scope ? [down(scope), ...steps] : steps }, grade: combine(BY_POSITION, stable(100)) }];
}

/** The n-th of its kind, counted inside the nearest ancestor with an id. */
export function byPosition(element: UiElement, names: Names): Candidate[] {
  let scope: Anchor | undefined;
  for (let up = element.parent; up && !scope; up = up.parent) {
    const anchor = names.anchorAt(up, "id");
    if (anchor?.grade.tier === "stable") scope = anchor;
  }
  if (childStepsOnly(names)) return byPath(element, names, scope);
  const name = names.of(element).find(({ clue, grade }) =>
    !clue ||
    (!grade.fleeting && grade.cost < 100 && !names.isUnique({ match: { where: [[clue.attr, clue.value]] }, grade }))
  )!;
  if (name.clue) scope = undefined;
  const { lookup } = names;
  const place = lookup.countUpTo(name.match, element.node) -
    (scope ? lookup.countUpTo(name.match, scope.element.node) : 0);
  const isAlone = (scope ? lookup.countUnder(name.match, scope.element) : lookup.all(name.match).length) === 1;
  return [{
    query: { steps: [...scope ? [down(scope)] : [], down(name)], nth: isAlone ? undefined : place },
    grade: isAlone ? { ...BY_POSITION, warning: `breaks when a second ${element.role} is added` } : BY_POSITION,
  }];
}
