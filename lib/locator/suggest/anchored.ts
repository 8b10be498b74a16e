// Builds locators that reach an element from an anchor: an ancestor, a row's title or a descendant that has a unique id
// or label. Each builder takes the element and its screen, and returns the candidates that it can prove unique.
//
// For example, every row of a shop has an "Add" button, so that text is not unique. `inRow` finds the smallest ancestor
// with a unique label, selects that row, and steps down to the button:
// `//*[@resource-id="row"][.//*[@text="Bike Light"]]//*[@text="Add"]`.
import { ancestorsOf, fieldOf, isInside, type UiElement } from "../../core/element.ts";
import { isLevel } from "../../core/geometry.ts";
import type { Risk } from "../../core/locator.ts";
import { volatileSign } from "../../core/naming.ts";
import { controlOf, partsOf } from "../../screen/control.ts";
import { isInList, placeOf } from "../../screen/rows.ts";
import { attrOf, perElement, type Screen } from "../../screen/screen.ts";
import { lookupOf, type Match } from "../match/lookup.ts";
import {
  allowsOnlyChildSteps,
  buildStepsWithin,
  type Candidate,
  descendantStep,
  isRowSized,
  toBasis,
} from "./candidate.ts";
import { COST, MAX } from "./costs.ts";
import {
  type Anchor,
  describeElement,
  type Description,
  findAnchor,
  findAnchorInside,
  isSentence,
} from "./descriptions.ts";
import { byRank, combineGrades, type Grade, isSound, position, stable, text } from "./grade.ts";
import type { QueryStep } from "./query.ts";

/**
 * Grades a last step that tests only the element's type. The type is a stable way to find the input inside a small,
 * named form field. An element that merely happens to be the only one of its type in a section is graded as a position.
 */
function gradeTypeOnly(element: UiElement, scope: UiElement, screen: Screen): Grade {
  if (controlOf(screen, element)?.parts.includes(scope)) return stable(0);
  const isSmallField = element.depth - scope.depth <= MAX.inside.fieldLevels &&
    scope.lastNode - scope.node <= MAX.inside.field &&
    !scope.scrollable &&
    scope.region !== "list" && !isInList(element);
  const hasLabel = !element.editable &&
    element.fields.some(({ kind, value }) => kind === "label" && !volatileSign(value));
  const risk: Risk = { code: "lone in scope", role: element.role };
  return isSmallField && !hasLabel ? stable(COST.anchor.ancestor, risk) : position(COST.position.loneOfItsType, risk);
}

/** Locates the element inside a unique ancestor: `//*[@resource-id="yearly"]//*[@resource-id="choose"]`. */
export function underAncestor(element: UiElement, screen: Screen): Candidate[] {
  const found: Candidate[] = [];
  for (const ancestor of ancestorsOf(element)) {
    const anchor = findAnchor(ancestor, screen);
    if (!anchor) continue;
    const target = buildStepsWithin(element, ancestor, screen);
    // An id that occurs once in a list may occur again after a scroll, so the list cannot be its anchor.
    if (!target || (ancestor.region === "list" && target.attribute?.kind === "id")) break;
    const grade = combineGrades(
      target.grade,
      anchor.grade,
      target.attribute ? stable(COST.anchor.ancestor) : gradeTypeOnly(element, ancestor, screen),
    );
    found.push({
      query: { steps: [descendantStep(anchor), ...target.steps] },
      grade,
      basis: toBasis("inside", anchor),
    });
    if (anchor.grade.tier === "stable" || found.length === MAX.labelledAncestors) break;
  }
  return found.sort(byRank).slice(0, 1);
}

/**
 * Locates the innermost of several nested elements that share a test id, as React Native writes them on iOS:
 * `//*[@name="loginBtn"]//*[@name="loginBtn"]`.
 */
export function underItsCopies(element: UiElement, screen: Screen): Candidate[] {
  const [description] = describeElement(element, screen);
  if (allowsOnlyChildSteps(screen) || !description.attribute || description.grade.tier !== "stable") return [];
  const copies = lookupOf(screen).all(description.match);
  const isInnermost = copies.length > 1 && copies.length <= MAX.nestedCopies && copies[0] !== screen.elements[0] &&
    copies.every((copy) => copy === element || isInside(element, copy));
  if (!isInnermost) return [];
  const grade = combineGrades(description.grade, stable(COST.anchor.ancestor, { code: "nesting" }));
  return [{ query: { steps: copies.map(() => descendantStep(description)) }, grade }];
}

/** Locates the element through a section and a row, for a row whose id or label is unique only within that section. */
export function underTwoAncestors(element: UiElement, screen: Screen): Candidate[] {
  const row = ancestorsOf(element).find((ancestor) =>
    isRowSized(ancestor) && describeElement(ancestor, screen)[0].attribute
  );
  const target = row && buildStepsWithin(element, row, screen);
  if (!target?.attribute) return [];
  for (const section of ancestorsOf(row!)) {
    const anchor = findAnchor(section, screen);
    if (!anchor) continue;
    const middle = buildStepsWithin(row!, section, screen);
    if (!middle?.attribute) break;
    const grade = combineGrades(target.grade, middle.grade, anchor.grade, stable(COST.anchor.twoAncestors));
    return [{
      query: { steps: [descendantStep(anchor), ...middle.steps, ...target.steps] },
      grade,
      basis: toBasis("inside", anchor),
    }];
  }
  return [];
}

/** Finds a description that fits the row, and fits no other element that contains a match of `inner`. */
function describeRow(row: UiElement, inner: Match, screen: Screen): Description | undefined {
  const lookup = lookupOf(screen);
  const containers = lookup.all(inner).flatMap(ancestorsOf).filter(({ node }) => node >= screen.elements[0].node);
  return describeElement(row, screen).find(({ attribute, grade, match }) =>
    (!attribute || grade.tier === "stable") &&
    containers.every((container) => container === row || !lookup.passes(container, match))
  );
}

/**
 * Finds the label that identifies a row. The row's title is preferred even if a heading elsewhere repeats it, because
 * the row's other texts may be values that change: "Theme" identifies a row better than "Dark".
 */
export const findRowLabel: (row: UiElement, screen: Screen) => Anchor | undefined = perElement((row, screen) => {
  const title = controlOf(screen, row)?.title;
  const found = title && isInside(title, row) &&
    describeElement(title, screen).find(({ attribute, grade, match }) =>
      attribute?.kind === "label" && isSound(grade) && !isSentence(attribute.value) &&
      lookupOf(screen).all(match).length <= MAX.sameTitle &&
      describeRow(row, match, screen)
    );
  return found ? { ...found, attribute: found.attribute!, element: title } : findAnchorInside.label(row, screen);
});

/**
 * Builds the steps that select only the `row` that contains `anchor`. It uses the row's own id or type if that is
 * enough, then the id of the row's list, and as a last resort steps up from the anchor with `..`.
 */
export function selectRow(row: UiElement, anchor: Anchor, screen: Screen): { steps: QueryStep[]; grade: Grade } {
  const description = describeRow(row, anchor.match, screen);
  if (description) return { steps: [{ ...descendantStep(description), has: anchor.match }], grade: stable(0) };
  const list = row.parent && findAnchor(row.parent, screen, "id");
  if (list?.grade.tier === "stable") {
    return {
      steps: [descendantStep(list), { axis: "child", where: [], has: anchor.match }],
      grade: stable(COST.row.ofList),
    };
  }
  const levelsUp = anchor.element.depth - row.depth;
  const steps = [
    descendantStep(anchor),
    ...Array.from({ length: levelsUp }, (): QueryStep => ({ axis: "parent", where: [] })),
  ];
  const risk: Risk = { code: "nesting" };
  const isFar = levelsUp > MAX.parentSteps;
  return {
    steps,
    grade: isFar ? position(COST.row.farParentStep * levelsUp, risk) : stable(COST.row.parentStep * levelsUp, risk),
  };
}

const PLACEHOLDER = text(COST.anchor.placeholder, { code: "placeholder" });

/** Locates the element by an id or a label inside it: "the row that contains the text Bike Light". */
export function byContent(element: UiElement, screen: Screen): Candidate[] {
  if (allowsOnlyChildSteps(screen) || !isRowSized(element) || element.scrollable || element === screen.elements[0]) {
    return [];
  }
  // An id inside a list row may belong to a badge that only one row shows at present, so rows use labels only.
  const kinds = isInList(element) || element.lastNode - element.node > MAX.inside.control
    ? ["label" as const]
    : ["id" as const, "label" as const];
  return kinds.flatMap((kind) =>
    (kind === "id" ? findAnchorInside.id(element, screen) : findRowLabel(element, screen)) ?? []
  ).map((anchor) => {
    const { steps, grade } = selectRow(element, anchor, screen);
    return {
      query: { steps },
      grade: combineGrades(anchor.grade, grade, stable(COST.anchor.content), ...element.editable ? [PLACEHOLDER] : []),
      basis: toBasis("contains", anchor),
    };
  });
}

/**
 * Locates a web page's switch or slider by the id of the input that it hides: `//span[.//*[@id="wifi"]]`. The input
 * itself cannot take a tap.
 */
export function byHiddenInput(element: UiElement, screen: Screen): Candidate[] {
  const input = partsOf(screen, element).find(({ live }) => live?.standin !== undefined);
  const anchor = input && isInside(input, element) ? findAnchor(input, screen, "id") : undefined;
  if (anchor?.grade.tier !== "stable") return [];
  const { steps, grade } = selectRow(element, anchor, screen);
  return [{
    query: { steps },
    grade: combineGrades(anchor.grade, grade, stable(COST.anchor.content)),
    basis: toBasis("contains", anchor),
  }];
}

/** Locates a control by the accessibility id of its title, which is where iOS puts a row's identifier. */
export function byTitleId(element: UiElement, screen: Screen): Candidate[] {
  const control = controlOf(screen, element);
  if (control?.target !== element || element.editable || allowsOnlyChildSteps(screen)) return [];
  const [outer, ...inner] = control.parts;
  const anchor = inner.values().filter((part) => !part.actionable && fieldOf(part, "label")).map((part) =>
    findAnchor(part, screen, "id")
  ).find(Boolean);
  if (
    anchor?.grade.tier !== "stable" || anchor.attribute.attr !== attrOf(screen, "accessibility id") ||
    anchor.element === element
  ) return [];
  const target = outer === element ? { steps: [], grade: stable(0) } : buildStepsWithin(element, outer, screen);
  if (!target) return [];
  const { steps, grade } = selectRow(outer, anchor, screen);
  return [{
    query: { steps: [...steps, ...target.steps] },
    grade: combineGrades(anchor.grade, grade, target.grade, stable(COST.anchor.content)),
    basis: toBasis(outer === element ? "contains" : "in row", anchor),
  }];
}

/** Finds the row-sized ancestors that contain a unique label outside the element, nearest first. */
export function findLabelledRows(element: UiElement, screen: Screen): { row: UiElement; anchor: Anchor }[] {
  const rows: { row: UiElement; anchor: Anchor }[] = [];
  if (allowsOnlyChildSteps(screen)) return rows;
  const [outer] = partsOf(screen, element);
  for (let row = outer === element ? element.parent : outer; row && isRowSized(row); row = row.parent) {
    if (row.region === "list" || row.node <= screen.elements[0].node) break;
    const anchor = findRowLabel(row, screen);
    if (!anchor) continue;
    if (anchor.element === element || isInside(anchor.element, element) || isInside(element, anchor.element)) break;
    rows.push({ row, anchor });
    // Try a larger ancestor only if this label is a poor anchor, such as a price.
    if (isSound(anchor.grade)) break;
  }
  return rows;
}

/** Locates the element by its row's label: "the Add button in the row that contains the text Bike Light". */
export function inRow(element: UiElement, screen: Screen): Candidate[] {
  const [outer] = partsOf(screen, element);
  return findLabelledRows(element, screen).flatMap(({ row, anchor }) => {
    const target = buildStepsWithin(element, row, screen);
    if (!target) return [];
    const { steps, grade } = selectRow(row, anchor, screen);
    const isRow = isInList(row) || placeOf(row).ofTag.count > 1 || isLevel(anchor.element.rect, element.rect);
    // A web page's `label` element names the field inside it, so the two are as closely tied as a control's parts.
    const isOwnRow = row === outer || row.tag === "label";
    const cost = (target.attribute?.kind === "id" || isOwnRow ? COST.row.toId : COST.row.toOther) +
      (isRow || isOwnRow ? 0 : COST.row.isForm);
    return {
      query: { steps: [...steps, ...target.steps] },
      grade: combineGrades(anchor.grade, target.grade, grade, stable(cost)),
      basis: toBasis("in row", anchor),
    };
  }).sort(byRank).slice(0, 1);
}
