// Builds locators that count elements, as a last resort. Counting starts from the nearest anchor, so that changes
// elsewhere on the screen do not break the locator: `(//*[@resource-id="rating"]//android.widget.ImageView)[3]`.
import { ancestorsOf, type UiElement } from "../../core/element.ts";
import { placeOf } from "../../screen/rows.ts";
import type { Screen } from "../../screen/screen.ts";
import { lookupOf } from "../match/lookup.ts";
import { findLabelledRows, findRowLabel, selectRow } from "./anchored.ts";
import {
  allowsOnlyChildSteps,
  buildStepsWithin,
  type Candidate,
  descendantStep,
  isRowSized,
  toBasis,
} from "./candidate.ts";
import { COST, MAX } from "./costs.ts";
import { type Anchor, describeElement, type Description, findAnchor, isSentence } from "./descriptions.ts";
import { combineGrades, type Grade, isSound, position, stable } from "./grade.ts";
import type { QueryStep } from "./query.ts";

const BY_POSITION = position(COST.position.counted, { code: "position" });

/** Builds a path of child steps from `scope`, or from the root of the document that the driver's XPath sees. */
export function byPath(element: UiElement, screen: Screen, scope?: Anchor): Candidate[] {
  const { all, elements, platform } = screen;
  const top =
    { source: all[0].depth, element: elements[0].depth, below: elements[0].depth + 1 }[platform.locators.xpath.root];
  const steps = [element, ...ancestorsOf(element)].filter(({ depth }) =>
    depth >= (scope ? scope.element.depth + 1 : top)
  )
    .reverse().map((each): QueryStep => {
      const { amongTag, ofTag } = placeOf(each);
      return { axis: "child", tag: each.tag, where: [], position: ofTag.count > 1 ? amongTag : undefined };
    });
  return steps.length === 0
    ? []
    : [{ query: { steps: scope ? [descendantStep(scope), ...steps] : steps }, grade: BY_POSITION }];
}

function findNearestAnchor(element: UiElement, screen: Screen, accepts: (grade: Grade) => boolean): Anchor | undefined {
  for (let up = element.parent; up; up = up.parent) {
    const anchor = findAnchor(up, screen);
    if (anchor && accepts(anchor.grade)) return anchor;
  }
  return undefined;
}

const gradePlace = (place: number) => combineGrades(BY_POSITION, stable(COST.position.eachPlace * place));

/**
 * Chooses the description whose matches are counted. A clickable element of a generic type is counted among the
 * clickable elements of that type, and not among all layouts.
 */
function chooseCountedDescription(element: UiElement, screen: Screen): Description {
  const all = describeElement(element, screen);
  const description = all.find(({ attribute, grade }) => !attribute || (isSound(grade) && !attribute.part))!;
  return !description.attribute && element.actionable && screen.platform.plainRoles?.test(element.role)
    ? all.at(-1)!
    : description;
}

/** Finds the sibling to count from: the nearest heading, or else the nearest sibling that contains a unique label. */
function findStartSibling(before: UiElement[], screen: Screen): (Candidate & { sibling: UiElement }) | undefined {
  const headings = before.flatMap((each) => each.actionable ? [] : findAnchor(each, screen) ?? []).filter(({ grade }) =>
    isSound(grade)
  );
  const heading = headings.findLast(({ attribute }) => !isSentence(attribute.value)) ?? headings.at(-1);
  for (const sibling of heading ? [heading.element] : before.toReversed()) {
    const anchor = findAnchor(sibling, screen) ?? (isRowSized(sibling) ? findRowLabel(sibling, screen) : undefined);
    if (!anchor || !isSound(anchor.grade)) continue;
    const { steps, grade } = anchor.element === sibling
      ? { steps: [descendantStep(anchor)], grade: stable(0) }
      : selectRow(sibling, anchor, screen);
    return {
      sibling,
      query: { steps },
      grade: combineGrades(anchor.grade, grade),
      basis: toBasis("counted from", anchor),
    };
  }
  return undefined;
}

/** Locates the element by counting siblings of its type after an anchor: "the third option after Headlights". */
export function countedFromSibling(element: UiElement, screen: Screen): Candidate[] {
  if (allowsOnlyChildSteps(screen)) return [];
  for (const wrapper of [element, ...ancestorsOf(element).slice(0, MAX.toCaption.levels)]) {
    const target = wrapper === element ? { steps: [], grade: stable(0) } : buildStepsWithin(element, wrapper, screen);
    if (!target || !wrapper.parent || wrapper.parent.region === "list") break;
    const { index } = placeOf(wrapper);
    const before = wrapper.parent.children.slice(Math.max(0, index - MAX.toCountFrom), index);
    const start = findStartSibling(before, screen);
    if (!start) continue;
    const place = 1 + before.filter(({ tag, node }) => tag === wrapper.tag && node > start.sibling.node).length;
    const step: QueryStep = { axis: "later", tag: wrapper.tag, where: [], position: place };
    const grade = combineGrades(gradePlace(place), start.grade, target.grade);
    return [{ query: { steps: [...start.query.steps, step, ...target.steps] }, grade, basis: start.basis }];
  }
  return [];
}

/**
 * Locates the element by its index among similar elements. It counts inside the element's row if that has a label.
 * Otherwise it counts the elements with the same id or label, or those of the same type under the nearest anchor.
 */
export function byPosition(element: UiElement, screen: Screen): Candidate[] {
  if (allowsOnlyChildSteps(screen)) return byPath(element, screen, findNearestAnchor(element, screen, isSound));
  const lookup = lookupOf(screen);
  const description = chooseCountedDescription(element, screen);
  const row = findLabelledRows(element, screen).find(({ row, anchor }) =>
    row.lastNode - row.node <= MAX.inside.countedRow && isSound(anchor.grade)
  );
  const ancestor = row || description.attribute ? undefined : findNearestAnchor(element, screen, isSound);
  const scope = row?.row ?? ancestor?.element;
  const rowSelection = row && selectRow(row.row, row.anchor, screen);
  const from = rowSelection?.steps ?? (ancestor ? [descendantStep(ancestor)] : []);
  const place = lookup.countUpTo(description.match, element.node) -
    (scope ? lookup.countUpTo(description.match, scope.node) : 0);
  const isOnlyMatch =
    (scope ? lookup.countUnder(description.match, scope) : lookup.all(description.match).length) === 1;
  const grade = isOnlyMatch
    ? position(COST.position.counted, { code: "lone of type", role: element.role })
    : gradePlace(place);
  const scopeGrades = row
    ? [row.anchor.grade, rowSelection!.grade]
    : [ancestor?.grade ?? stable(description.attribute ? 0 : COST.position.onWholeScreen)];
  return [{
    query: { steps: [...from, descendantStep(description)], nth: isOnlyMatch ? undefined : place },
    grade: combineGrades(grade, ...scopeGrades),
    basis: row && toBasis("counted in row", row.anchor),
  }];
}
