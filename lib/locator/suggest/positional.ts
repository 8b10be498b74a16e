// The last resort: counting, within the nearest thing that has a name.
import { ancestorsOf, type UiElement } from "../../core/element.ts";
import { placeOf } from "../../screen/rows.ts";
import type { Screen } from "../../screen/screen.ts";
import { lookupOf } from "../match/lookup.ts";
import { labelInside, labelledRows, selectRow } from "./anchored.ts";
import { basisOf, type Candidate, childStepsOnly, down, isRowSized, reach } from "./candidate.ts";
import { COST, MOST } from "./costs.ts";
import { type Anchor, anchorAt, type Description, descriptionsOf, isProse } from "./descriptions.ts";
import { combine, type Grade, isSound, position, stable } from "./grade.ts";
import type { QueryStep } from "./query.ts";

const BY_POSITION = position(COST.position.counted, { code: "position" });

/** Child steps from `scope`, or from the top of the document that XPath sees. It exists for every element. */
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
  return steps.length === 0 ? [] : [{ query: { steps: scope ? [down(scope), ...steps] : steps }, grade: BY_POSITION }];
}

function nearestAnchor(element: UiElement, screen: Screen, accepts: (grade: Grade) => boolean): Anchor | undefined {
  for (let up = element.parent; up; up = up.parent) {
    const anchor = anchorAt(up, screen);
    if (anchor && accepts(anchor.grade)) return anchor;
  }
  return undefined;
}

const gradePlace = (place: number) => combine(BY_POSITION, stable(COST.position.eachPlace * place));

/** What the element is counted among. A plain view is counted among those that can be used, and not among all layouts. */
function toCountBy(element: UiElement, screen: Screen): Description {
  const all = descriptionsOf(element, screen);
  const own = all.find(({ clue, grade }) => !clue || (isSound(grade) && !clue.part))!;
  return !own.clue && element.actionable && screen.platform.plainRoles?.test(element.role) ? all.at(-1)! : own;
}

/** The sibling to count from: the nearest heading, or else the nearest one that holds a label. */
function startAmong(before: UiElement[], screen: Screen): (Candidate & { sibling: UiElement }) | undefined {
  const headings = before.flatMap((each) => each.actionable ? [] : anchorAt(each, screen) ?? []).filter(({ grade }) =>
    isSound(grade)
  );
  const heading = headings.findLast(({ clue }) => !isProse(clue.value)) ?? headings.at(-1);
  for (const sibling of heading ? [heading.element] : before.toReversed()) {
    const anchor = anchorAt(sibling, screen) ?? (isRowSized(sibling) ? labelInside(sibling, screen) : undefined);
    if (!anchor || !isSound(anchor.grade)) continue;
    const { steps, grade } = anchor.element === sibling
      ? { steps: [down(anchor)], grade: stable(0) }
      : selectRow(sibling, anchor, screen);
    return { sibling, query: { steps }, grade: combine(anchor.grade, grade), basis: basisOf("counted from", anchor) };
  }
  return undefined;
}

/** The n-th of its type after something with a name: "the third option after Headlights". */
export function countedFromSibling(element: UiElement, screen: Screen): Candidate[] {
  if (childStepsOnly(screen)) return [];
  for (const holder of [element, ...ancestorsOf(element).slice(0, MOST.toCaption.levels)]) {
    const target = holder === element ? { steps: [], grade: stable(0) } : reach(element, holder, screen);
    if (!target || !holder.parent || holder.parent.region === "list") break;
    const { index } = placeOf(holder);
    const before = holder.parent.children.slice(Math.max(0, index - MOST.toCountFrom), index);
    const start = startAmong(before, screen);
    if (!start) continue;
    const place = 1 + before.filter(({ tag, node }) => tag === holder.tag && node > start.sibling.node).length;
    const step: QueryStep = { axis: "later", tag: holder.tag, where: [], position: place };
    const grade = combine(gradePlace(place), start.grade, target.grade);
    return [{ query: { steps: [...start.query.steps, step, ...target.steps] }, grade, basis: start.basis }];
  }
  return [];
}

/** The n-th of its kind: in its row, else among those that share its name, else under a named ancestor. */
export function byPosition(element: UiElement, screen: Screen): Candidate[] {
  if (childStepsOnly(screen)) return byPath(element, screen, nearestAnchor(element, screen, isSound));
  const lookup = lookupOf(screen);
  const own = toCountBy(element, screen);
  const row = labelledRows(element, screen).find(({ row, anchor }) =>
    row.lastNode - row.node <= MOST.inside.countedRow && isSound(anchor.grade)
  );
  const ancestor = row || own.clue ? undefined : nearestAnchor(element, screen, isSound);
  const scope = row?.row ?? ancestor?.element;
  const ofRow = row && selectRow(row.row, row.anchor, screen);
  const from = ofRow?.steps ?? (ancestor ? [down(ancestor)] : []);
  const place = lookup.countUpTo(own.match, element.node) - (scope ? lookup.countUpTo(own.match, scope.node) : 0);
  const isAlone = (scope ? lookup.countUnder(own.match, scope) : lookup.all(own.match).length) === 1;
  const grade = isAlone
    ? position(COST.position.counted, { code: "lone of type", role: element.role })
    : gradePlace(place);
  const ofScope = row
    ? [row.anchor.grade, ofRow!.grade]
    : [ancestor?.grade ?? stable(own.clue ? 0 : COST.position.onWholeScreen)];
  return [{
    query: { steps: [...from, down(own)], nth: isAlone ? undefined : place },
    grade: combine(grade, ...ofScope),
    basis: row && basisOf("counted in row", row.anchor),
  }];
}
