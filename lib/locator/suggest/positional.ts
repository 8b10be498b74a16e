// The last resort: counting, within the nearest thing that has a name.
import { ancestorsOf, type UiElement } from "../../core/element.ts";
import { placeOf } from "../../screen/rows.ts";
import type { Screen } from "../../screen/screen.ts";
import { lookupOf } from "../match/lookup.ts";
import { labelledRows, selectRow } from "./anchored.ts";
import { basisOf, type Candidate, childStepsOnly, down } from "./candidate.ts";
import { COST, MOST } from "./costs.ts";
import { type Anchor, anchorAt, descriptionsOf } from "./descriptions.ts";
import { combine, type Grade, isSound, position } from "./grade.ts";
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

/** The n-th of its kind: in its row, else among those that share its name, else under an ancestor with an id. */
export function byPosition(element: UiElement, screen: Screen): Candidate[] {
  if (childStepsOnly(screen)) return byPath(element, screen, nearestAnchor(element, screen, isSound));
  const lookup = lookupOf(screen);
  const own = descriptionsOf(element, screen).find(({ clue, grade }) => !clue || isSound(grade))!;
  const row = labelledRows(element, screen).find(({ row, anchor }) =>
    row.lastNode - row.node <= MOST.inside.countedRow && isSound(anchor.grade)
  );
  const ancestor = row || own.clue ? undefined : nearestAnchor(element, screen, ({ tier }) => tier === "stable");
  const scope = row?.row ?? ancestor?.element;
  const from = row ? selectRow(row.row, row.anchor, screen).steps : ancestor ? [down(ancestor)] : [];
  const place = lookup.countUpTo(own.match, element.node) - (scope ? lookup.countUpTo(own.match, scope.node) : 0);
  const isAlone = (scope ? lookup.countUnder(own.match, scope) : lookup.all(own.match).length) === 1;
  const grade = isAlone ? position(COST.position.counted, { code: "lone of type", role: element.role }) : BY_POSITION;
  return [{
    query: { steps: [...from, down(own)], nth: isAlone ? undefined : place },
    grade: row ? combine(grade, row.anchor.grade) : grade,
    basis: row && basisOf("counted in row", row.anchor),
  }];
}
