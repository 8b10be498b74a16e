import { perScreen, type Screen } from "../screen/screen.ts";
import { TAG } from "./match/lookup.ts";
import type { Clause, PathStep } from "./match/shared/parsed_query.ts";

/** What a clause selects an element by. A `name` is an id or a text. A `trait` is a state or any other test. */
export type ClauseKind = "name" | "type" | "position" | "trait";

const POSITION_ATTRS = /^(index|instance|bounds|drawing-order|RuntimeId|(rect\.)?(x|y|width|height))$/;
const TRAIT_ATTRS = /^(package|elementType)$/;

const attrsShownInTree = perScreen(({ elements }) =>
  new Set(elements.flatMap(({ fields }) => fields.map(({ attr }) => attr)))
);

export function classifyTest(attr: string, value: string, screen: Screen): ClauseKind {
  const [top] = screen.elements;
  if (attr === TAG || (top && top.attrs[attr] === top.tag)) return "type";
  if (POSITION_ATTRS.test(attr)) return "position";
  const isFlag = /^(true|false|yes|no|0|1)$/i.test(value) && !attrsShownInTree(screen).has(attr) &&
    !attr.startsWith("#");
  return isFlag || value === "" || TRAIT_ATTRS.test(attr) ? "trait" : "name";
}

export function classifyClause({ test, place }: Clause, screen: Screen): ClauseKind {
  return place ? "position" : test ? classifyTest(test.attr, test.value, screen) : "trait";
}

/** A path with at least this many steps that test no id or text depends on the layout. */
const MIN_LONG_PATH_STEPS = 3;

export function isLongPath(steps: PathStep[], screen: Screen): boolean {
  return steps.filter(({ clauses }) => clauses.every((clause) => classifyClause(clause, screen) !== "name")).length >=
    MIN_LONG_PATH_STEPS;
}
