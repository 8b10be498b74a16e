// Finds the element that a long, broken path was written for.
//
// Input: the steps of a path, and the screen. Output: the elements whose own paths are the fewest edits away. This is the
// edit distance between two words, with a level of the tree in place of a letter. One pass over the screen computes it
// for every element, because an element's row of the table follows from its parent's row.
//
// Example: `/Frame/Linear/Card/Button` is one edit from `/Frame/Linear/Scroll/Card/Button`, where a wrapper was added.
import type { UiElement } from "../../core/element.ts";
import { roleOfType } from "../../platform/roles.ts";
import { placeOf } from "../../screen/rows.ts";
import type { Screen } from "../../screen/screen.ts";
import type { Diagnosis } from "../cause.ts";
import { classifyClause } from "../clause_kind.ts";
import { lookupOf, TAG } from "../match/lookup.ts";
import type { PathStep } from "../match/shared/parsed_query.ts";
import { MAX_CLOSEST } from "./similar.ts";

/** A level that is added, dropped, of another type or at another index is one edit. */
const EDIT = 1;
/** Inspectors write an index only where there are several of a type, so an index that comes or goes is half an edit. */
const HALF_EDIT = 0.5;
const STEPS_PER_EDIT = 4;

interface Level {
  role?: string;
  index?: number;
  names: [attr: string, value: string][];
  /** True for a descendant step, before which any number of levels may come. */
  isDeep: boolean;
}

function toLevel({ axis, clauses }: PathStep, screen: Screen): Level {
  const own = clauses.filter(({ isNested }) => !isNested);
  const type = own.find(({ test }) => test?.attr === TAG)?.test?.value;
  const names = own.filter((clause) =>
    classifyClause(clause, screen) === "name" && clause.test!.comparison === "equals"
  );
  return {
    role: type && roleOfType(type),
    index: own.find(({ place }) => place)?.place?.index,
    names: names.map(({ test }) => [test!.attr, test!.value]),
    isDeep: axis === "descendant",
  };
}

/** Returns undefined if the nearest path needs more than one edit for every four steps. */
export function alignPath(steps: PathStep[], screen: Screen): Diagnosis | undefined {
  if (steps.some(({ axis }) => axis === "other")) return undefined;
  const levels = steps.map((step) => toLevel(step, screen));
  const lookup = lookupOf(screen);
  // rows[depth][n] is the number of edits that turn the first n steps into the current element's path down to that depth.
  const rows = [[0, ...levels.map((_, i) => (i + 1) * EDIT)]];
  let fewest = levels.length / STEPS_PER_EDIT;
  let closest: UiElement[] = [];
  for (const element of screen.all) {
    const above = rows[element.depth];
    const role = roleOfType(element.tag);
    const { amongTag, ofTag } = placeOf(element);
    const skip = (next: number) => levels[next]?.isDeep ? 0 : EDIT;
    const row = [above[0] + skip(0)];
    rows[element.depth + 1] = row;
    let endingHere = Infinity;
    levels.forEach((level, i) => {
      const fits = (level.role ?? role) === role && lookup.passes(element, { where: level.names });
      const isIndexOff = level.index !== undefined && level.index !== amongTag;
      const place = isIndexOff ? EDIT : (level.index !== undefined) === (ofTag.count > 1) ? 0 : HALF_EDIT;
      endingHere = fits ? above[i] + place : Infinity;
      row.push(Math.min(endingHere, above[i] + EDIT + place, above[i + 1] + skip(i + 1), row[i] + EDIT));
    });
    if (!element.visible || endingHere > fewest) continue;
    if (endingHere < fewest) closest = [];
    fewest = endingHere;
    closest.push(element);
  }
  if (closest.length === 0 || closest.length > MAX_CLOSEST) return undefined;
  return { causes: [{ kind: "path_changed", steps: levels.length, edits: Math.max(1, Math.floor(fewest)) }], closest };
}
