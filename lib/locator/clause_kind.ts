import { perScreen, type Screen } from "../screen/screen.ts";
import { TAG } from "./match/lookup.ts";
import type { Clause, PathStep } from "./match/shared/parsed_query.ts";

/** What a clause picks an element by. A `name` is an id or a text; a `trait` is a state, or any other test. */
export type ClauseKind = "name" | "type" | "position" | "trait";

const POSITION_ATTRS = /^(index|instance|bounds|drawing-order|RuntimeId|(rect\.)?(x|y|width|height))$/;
const TRAIT_ATTRS = /^(package|elementType)$/;

const shownAttrs = perScreen(({ elements }) =>
  new Set(elements.flatMap(({ fields }) => fields.map(({ attr }) => attr)))
);

export function kindOfTest(attr: string, value: string, screen: Screen): ClauseKind {
  const [top] = screen.elements;
  if (attr === TAG || (top && top.attrs[attr] === top.tag)) return "type";
  if (POSITION_ATTRS.test(attr)) return "position";
  const isFlag = /^(true|false|yes|no|0|1)$/i.test(value) && !shownAttrs(screen).has(attr) && !attr.startsWith("#");
  return isFlag || value === "" || TRAIT_ATTRS.test(attr) ? "trait" : "name";
}

export function kindOf({ test, place }: Clause, screen: Screen): ClauseKind {
  return place ? "position" : test ? kindOfTest(test.attr, test.value, screen) : "trait";
}

/** From this many steps that name nothing, a path leans on the layout. */
const LONG_PATH = 3;

export function isLongPath(steps: PathStep[], screen: Screen): boolean {
  return steps.filter(({ clauses }) => clauses.every((clause) => kindOf(clause, screen) !== "name")).length >=
    LONG_PATH;
}
