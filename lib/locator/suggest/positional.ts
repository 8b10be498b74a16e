// The last resort: counting, within the nearest thing that has a name.
import { ancestorsOf, type UiElement } from "../../core/element.ts";
import { labelledRows, selectRow } from "./anchored.ts";
import { combine, type Grade } from "./clues.ts";
import type { Anchor, Names } from "./names.ts";
import type { Step } from "./query.ts";
import { type Candidate, childStepsOnly, down, named, placeOf } from "./steps.ts";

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
  return steps.length === 0 ? [] : [{ query: { steps: scope ? [down(scope), ...steps] : steps }, grade: BY_POSITION }];
}

function nearestAnchor(element: UiElement, names: Names, accepts: (anchor: Anchor) => boolean): Anchor | undefined {
  for (let up = element.parent; up; up = up.parent) {
    const anchor = names.anchorAt(up);
    if (anchor && accepts(anchor)) return anchor;
  }
  return undefined;
}

/** The n-th of its kind: in its row, else among those that share its name, else under an ancestor with an id. */
export function byPosition(element: UiElement, names: Names): Candidate[] {
  if (childStepsOnly(names)) {
    return byPath(
      element,
      names,
      nearestAnchor(element, names, ({ grade }) => grade.cost < 100),
    );
  }
  const { lookup } = names;
  const name = names.of(element).find(({ clue, grade }) => !clue || (!grade.fleeting && grade.cost < 100))!;
  const row = labelledRows(element, names).find(({ row, anchor }) =>
    row.lastNode - row.node <= 20 && anchor.grade.cost < 100
  );
  const ancestor = row || name.clue ? undefined : nearestAnchor(element, names, ({ grade }) => grade.tier === "stable");
  const scope = row?.row ?? ancestor?.element;
  const from = row ? selectRow(row.row, row.anchor, names).steps : ancestor ? [down(ancestor)] : [];
  const place = lookup.countUpTo(name.match, element.node) - (scope ? lookup.countUpTo(name.match, scope.node) : 0);
  const isAlone = (scope ? lookup.countUnder(name.match, scope) : lookup.all(name.match).length) === 1;
  const grade = isAlone ? { ...BY_POSITION, warning: `breaks when a second ${element.role} is added` } : BY_POSITION;
  return [{
    query: { steps: [...from, down(name)], nth: isAlone ? undefined : place },
    grade: row ? combine(grade, row.anchor.grade) : grade,
    basis: row && `counted in the row of ${named(row.anchor)}`,
  }];
}
