// Locators that reach the element from a uniquely named ancestor, row or descendant.
import { ancestorsOf, fieldOf, isInside, type UiElement } from "../../core/element.ts";
import { isLevel } from "../../core/geometry.ts";
import type { Risk } from "../../core/locator.ts";
import { volatileSign } from "../../core/naming.ts";
import { controlOf, partsOf } from "../../screen/control.ts";
import { isInList, placeOf } from "../../screen/rows.ts";
import { attrOf, perElement, type Screen } from "../../screen/screen.ts";
import { lookupOf, type Match } from "../match/lookup.ts";
import { basisOf, type Candidate, childStepsOnly, down, isRowSized, reach } from "./candidate.ts";
import { COST, MOST } from "./costs.ts";
import { type Anchor, anchorAt, anchorInside, type Description, descriptionsOf, isProse } from "./descriptions.ts";
import { byRank, combine, type Grade, isSound, position, stable, text } from "./grade.ts";
import type { QueryStep } from "./query.ts";

/** A type alone identifies the input of a named field, but not whatever happens to be alone in a section. */
function gradeTypeOnly(element: UiElement, scope: UiElement, screen: Screen): Grade {
  if (controlOf(screen, element)?.parts.includes(scope)) return stable(0);
  const isTight = element.depth - scope.depth <= MOST.inside.fieldLevels &&
    scope.lastNode - scope.node <= MOST.inside.field &&
    !scope.scrollable &&
    scope.region !== "list" && !isInList(element);
  const hasLabel = !element.editable &&
    element.fields.some(({ kind, value }) => kind === "label" && !volatileSign(value));
  const risk: Risk = { code: "lone in scope", role: element.role };
  return isTight && !hasLabel ? stable(COST.anchor.ancestor, risk) : position(COST.position.loneOfItsType, risk);
}

/** Inside an ancestor that has a unique name: `//*[@resource-id="yearly"]//*[@resource-id="choose"]`. */
export function underAncestor(element: UiElement, screen: Screen): Candidate[] {
  const found: Candidate[] = [];
  for (const ancestor of ancestorsOf(element)) {
    const anchor = anchorAt(ancestor, screen);
    if (!anchor) continue;
    const target = reach(element, ancestor, screen);
    // An id that is unique in a whole list is so only until the next scroll.
    if (!target || (ancestor.region === "list" && target.clue?.kind === "id")) break;
    const grade = combine(
      target.grade,
      anchor.grade,
      target.clue ? stable(COST.anchor.ancestor) : gradeTypeOnly(element, ancestor, screen),
    );
    found.push({ query: { steps: [down(anchor), ...target.steps] }, grade, basis: basisOf("inside", anchor) });
    if (anchor.grade.tier === "stable" || found.length === MOST.labelledAncestors) break;
  }
  return found.sort(byRank).slice(0, 1);
}

/** Inside a named row whose name is unique only within its section. */
export function underTwoAncestors(element: UiElement, screen: Screen): Candidate[] {
  const row = ancestorsOf(element).find((ancestor) => isRowSized(ancestor) && descriptionsOf(ancestor, screen)[0].clue);
  const target = row && reach(element, row, screen);
  if (!target?.clue) return [];
  for (const section of ancestorsOf(row!)) {
    const anchor = anchorAt(section, screen);
    if (!anchor) continue;
    const middle = reach(row!, section, screen);
    if (!middle?.clue) break;
    const grade = combine(target.grade, middle.grade, anchor.grade, stable(COST.anchor.twoAncestors));
    return [{
      query: { steps: [down(anchor), ...middle.steps, ...target.steps] },
      grade,
      basis: basisOf("inside", anchor),
    }];
  }
  return [];
}

/** A description that fits the row, and nothing else that holds a match of `inner`. */
function describeHolder(row: UiElement, inner: Match, screen: Screen): Description | undefined {
  const lookup = lookupOf(screen);
  const holders = lookup.all(inner).flatMap(ancestorsOf).filter(({ node }) => node >= screen.elements[0].node);
  return descriptionsOf(row, screen).find(({ clue, grade, match }) =>
    (!clue || grade.tier === "stable") && holders.every((holder) => holder === row || !lookup.passes(holder, match))
  );
}

/** The label that names a row. Its title does even if a heading repeats it, since its other texts may be its value. */
export const labelInside: (row: UiElement, screen: Screen) => Anchor | undefined = perElement((row, screen) => {
  const title = controlOf(screen, row)?.title;
  const found = title && isInside(title, row) &&
    descriptionsOf(title, screen).find(({ clue, grade, match }) =>
      clue?.kind === "label" && isSound(grade) && !isProse(clue.value) &&
      lookupOf(screen).all(match).length <= MOST.sameTitle &&
      describeHolder(row, match, screen)
    );
  return found ? { ...found, clue: found.clue!, element: title } : anchorInside.label(row, screen);
});

/** Steps that select the `row` around an `anchor`, and nothing else. */
export function selectRow(row: UiElement, anchor: Anchor, screen: Screen): { steps: QueryStep[]; grade: Grade } {
  const own = describeHolder(row, anchor.match, screen);
  if (own) return { steps: [{ ...down(own), has: anchor.match }], grade: stable(0) };
  const list = row.parent && anchorAt(row.parent, screen, "id");
  if (list?.grade.tier === "stable") {
    return { steps: [down(list), { axis: "child", where: [], has: anchor.match }], grade: stable(COST.row.ofList) };
  }
  const hops = anchor.element.depth - row.depth;
  const steps = [down(anchor), ...Array.from({ length: hops }, (): QueryStep => ({ axis: "parent", where: [] }))];
  const risk: Risk = { code: "nesting" };
  const isFar = hops > MOST.parentSteps;
  return {
    steps,
    grade: isFar ? position(COST.row.farParentStep * hops, risk) : stable(COST.row.parentStep * hops, risk),
  };
}

const PLACEHOLDER = text(COST.anchor.placeholder, { code: "placeholder" });

/** By what it holds: "the row that says Bike Light". */
export function byContent(element: UiElement, screen: Screen): Candidate[] {
  if (childStepsOnly(screen) || !isRowSized(element) || element.scrollable || element === screen.elements[0]) {
    return [];
  }
  // In a list, an id inside may be one row's badge.
  const kinds = isInList(element) || element.lastNode - element.node > MOST.inside.control
    ? ["label" as const]
    : ["id" as const, "label" as const];
  return kinds.flatMap((kind) =>
    (kind === "id" ? anchorInside.id(element, screen) : labelInside(element, screen)) ?? []
  ).map((anchor) => {
    const { steps, grade } = selectRow(element, anchor, screen);
    return {
      query: { steps },
      grade: combine(anchor.grade, grade, stable(COST.anchor.content), ...element.editable ? [PLACEHOLDER] : []),
      basis: basisOf("holds", anchor),
    };
  });
}

/** By the accessibility id of its title, which is where iOS puts a row's identifier. */
export function byTitleId(element: UiElement, screen: Screen): Candidate[] {
  const control = controlOf(screen, element);
  if (control?.target !== element || element.editable || childStepsOnly(screen)) return [];
  const [outer, ...inner] = control.parts;
  const anchor = inner.values().filter((part) => !part.actionable && fieldOf(part, "label")).map((part) =>
    anchorAt(part, screen, "id")
  ).find(Boolean);
  if (
    anchor?.grade.tier !== "stable" || anchor.clue.attr !== attrOf(screen, "accessibility id") ||
    anchor.element === element
  ) return [];
  const target = outer === element ? { steps: [], grade: stable(0) } : reach(element, outer, screen);
  if (!target) return [];
  const { steps, grade } = selectRow(outer, anchor, screen);
  return [{
    query: { steps: [...steps, ...target.steps] },
    grade: combine(anchor.grade, grade, target.grade, stable(COST.anchor.content)),
    basis: basisOf(outer === element ? "holds" : "in row", anchor),
  }];
}

/** The small ancestors that have a unique label beside the element, nearest first. */
export function labelledRows(element: UiElement, screen: Screen): { row: UiElement; anchor: Anchor }[] {
  const rows: { row: UiElement; anchor: Anchor }[] = [];
  if (childStepsOnly(screen)) return rows;
  const [outer] = partsOf(screen, element);
  for (let row = outer === element ? element.parent : outer; row && isRowSized(row); row = row.parent) {
    if (row.region === "list" || row.node <= screen.elements[0].node) break;
    const anchor = labelInside(row, screen);
    if (!anchor) continue;
    if (anchor.element === element || isInside(anchor.element, element) || isInside(element, anchor.element)) break;
    rows.push({ row, anchor });
    // A row's title is worth a wider search only when the nearest label is its price, say.
    if (isSound(anchor.grade)) break;
  }
  return rows;
}

/** By its row's label: "the Add button in the row that says Bike Light". */
export function inRow(element: UiElement, screen: Screen): Candidate[] {
  const [outer] = partsOf(screen, element);
  return labelledRows(element, screen).flatMap(({ row, anchor }) => {
    const target = reach(element, row, screen);
    if (!target) return [];
    const { steps, grade } = selectRow(row, anchor, screen);
    const isRow = isInList(row) || placeOf(row).ofTag.count > 1 || isLevel(anchor.element.rect, element.rect);
    const cost = (target.clue?.kind === "id" || row === outer ? COST.row.toId : COST.row.toOther) +
      (isRow || row === outer ? 0 : COST.row.isForm);
    return {
      query: { steps: [...steps, ...target.steps] },
      grade: combine(anchor.grade, target.grade, grade, stable(cost)),
      basis: basisOf("in row", anchor),
    };
  }).sort(byRank).slice(0, 1);
}
