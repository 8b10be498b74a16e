// Locators that reach the element from a uniquely named ancestor, row or descendant.
import { ancestorsOf, isInside, type UiElement } from "../../core/element.ts";
import { volatileSign } from "../../core/naming.ts";
import { isInList } from "../../screen/rows.ts";
import { combine, type Grade, rankOf } from "./clues.ts";
import type { Anchor, Names } from "./names.ts";
import type { Step } from "./query.ts";
import { type Candidate, childStepsOnly, down, isLevel, isRowSized, named, placeOf, reach, stable } from "./steps.ts";

/** A type alone identifies the input of a named field, but not whatever happens to be alone in a section. */
function gradeTypeOnly(element: UiElement, scope: UiElement): Grade {
  const isTight = element.depth - scope.depth <= 3 && scope.lastNode - scope.node <= 12 && !scope.scrollable &&
    scope.region !== "list" && !isInList(element);
  const hasLabel = !element.editable &&
    element.fields.some(({ kind, value }) => kind === "label" && !volatileSign(value));
  const warning = `breaks when a second ${element.role} is added there`;
  return isTight && !hasLabel ? stable(30, warning) : { tier: "position", cost: 0, warning };
}

/** Inside an ancestor that has a unique name: `//*[@resource-id="yearly"]//*[@resource-id="choose"]`. */
export function underAncestor(element: UiElement, names: Names): Candidate[] {
  const found: Candidate[] = [];
  for (const ancestor of ancestorsOf(element)) {
    const anchor = names.anchorAt(ancestor);
    if (!anchor) continue;
    const target = reach(element, ancestor, names);
    // An id that is unique in a whole list is so only until the next scroll.
    if (!target || (ancestor.region === "list" && target.clue?.kind === "id")) break;
    const grade = combine(target.grade, anchor.grade, target.clue ? stable(30) : gradeTypeOnly(element, ancestor));
    found.push({ query: { steps: [down(anchor), ...target.steps] }, grade, basis: `inside ${named(anchor)}` });
    if (anchor.grade.tier === "stable" || found.length === 3) break;
  }
  return found.sort((a, b) => rankOf(a.grade) - rankOf(b.grade)).slice(0, 1);
}

/** Inside a named row whose name is unique only within its section. */
export function underTwoAncestors(element: UiElement, names: Names): Candidate[] {
  const row = ancestorsOf(element).find((ancestor) => isRowSized(ancestor) && names.of(ancestor)[0].clue);
  const target = row && reach(element, row, names);
  if (!target?.clue) return [];
  for (const section of ancestorsOf(row!)) {
    const anchor = names.anchorAt(section);
    if (!anchor) continue;
    const middle = reach(row!, section, names);
    if (!middle?.clue) break;
    const grade = combine(target.grade, middle.grade, anchor.grade, stable(50));
    return [{
      query: { steps: [down(anchor), ...middle.steps, ...target.steps] },
      grade,
      basis: `inside ${named(anchor)}`,
    }];
  }
  return [];
}

/** Steps that select the `row` around a unique `anchor`, and nothing else. */
export function selectRow(row: UiElement, anchor: Anchor, names: Names): { steps: Step[]; grade: Grade } {
  const holders = ancestorsOf(anchor.element).filter(({ node }) => node >= names.screen.elements[0].node);
  const name = names.of(row).find(({ clue, grade, match }) =>
    (!clue || grade.tier === "stable") &&
    holders.every((holder) => holder === row || !names.lookup.passes(holder, match))
  );
  if (name) return { steps: [{ ...down(name), has: anchor.match }], grade: stable(0) };
  const list = row.parent && names.anchorAt(row.parent, "id");
  if (list?.grade.tier === "stable") {
    return { steps: [down(list), { axis: "child", where: [], has: anchor.match }], grade: stable(5) };
  }
  const hops = anchor.element.depth - row.depth;
  const steps = [down(anchor), ...Array.from({ length: hops }, (): Step => ({ axis: "parent", where: [] }))];
  return { steps, grade: stable(5 * hops, "relies on the nesting") };
}

/** By what it holds: "the row that says Bike Light". */
export function byContent(element: UiElement, names: Names): Candidate[] {
  if (childStepsOnly(names) || !isRowSized(element) || element.scrollable || element === names.screen.elements[0]) {
    return [];
  }
  // An id names the control around it only if there is little else inside; in a list it may be one row's badge.
  const kinds = isInList(element) || element.lastNode - element.node > 3
    ? ["label" as const]
    : ["id" as const, "label" as const];
  return kinds.flatMap((kind) => names.anchorInside(element, kind) ?? []).map((anchor) => {
    const { steps, grade } = selectRow(element, anchor, names);
    return { query: { steps }, grade: combine(anchor.grade, grade, stable(35)), basis: `holds ${named(anchor)}` };
  });
}

/** The small ancestors that have a unique label beside the element, nearest first. */
export function labelledRows(element: UiElement, names: Names): { row: UiElement; anchor: Anchor }[] {
  const rows: { row: UiElement; anchor: Anchor }[] = [];
  if (childStepsOnly(names)) return rows;
  for (let row = element.parent; row && isRowSized(row); row = row.parent) {
    if (row.region === "list" || row.node <= names.screen.elements[0].node) break;
    const anchor = names.anchorInside(row, "label");
    if (!anchor) continue;
    if (anchor.element === element || isInside(anchor.element, element) || isInside(element, anchor.element)) break;
    rows.push({ row, anchor });
    // A row's title is worth a wider search only when the nearest label is its price, say.
    if (anchor.grade.cost < 100) break;
  }
  return rows;
}

/** By its row's label: "the Add button in the row that says Bike Light". */
export function inRow(element: UiElement, names: Names): Candidate[] {
  return labelledRows(element, names).flatMap(({ row, anchor }) => {
    const target = reach(element, row, names);
    if (!target) return [];
    const { steps, grade } = selectRow(row, anchor, names);
    // A form is no row, and its first text may be a greeting: the field's own caption should win.
    const isRow = isInList(row) || placeOf(row).ofTag.count > 1 || isLevel(anchor.element, element);
    return {
      query: { steps: [...steps, ...target.steps] },
      grade: combine(
        anchor.grade,
        target.grade,
        grade,
        stable(target.clue?.kind === "id" ? -10 : 30),
        stable(isRow ? 0 : 60),
      ),
      basis: `in the row of ${named(anchor)}`,
    };
  }).sort((a, b) => rankOf(a.grade) - rankOf(b.grade)).slice(0, 1);
}
