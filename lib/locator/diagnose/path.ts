// A long path against every path of the screen, as a spelling is compared with a word.
import type { UiElement } from "../../core/element.ts";
import { roleOfType } from "../../platform/roles.ts";
import { placeOf } from "../../screen/rows.ts";
import type { Screen } from "../../screen/screen.ts";
import type { Diagnosis } from "../cause.ts";
import { kindOf } from "../clause_kind.ts";
import { lookupOf, TAG } from "../match/lookup.ts";
import type { PathStep } from "../match/shared/parsed_query.ts";
import { MAX_CLOSEST } from "./similar.ts";

/** A level that is added, dropped, of another type or at another index is one edit. */
const EDIT = 1;
/** Inspectors write an index only where there are several of a type, so its presence is weak evidence. */
const HALF_EDIT = 0.5;
const STEPS_PER_EDIT = 4;

interface Level {
  role?: string;
  index?: number;
  names: [attr: string, value: string][];
  /** Any number of levels may come before it. */
  isDeep: boolean;
}

function levelOf({ axis, clauses }: PathStep, screen: Screen): Level {
  const own = clauses.filter(({ isNested }) => !isNested);
  const type = own.find(({ test }) => test?.attr === TAG)?.test?.value;
  const names = own.filter((clause) => kindOf(clause, screen) === "name" && clause.test!.comparison === "equals");
  return {
    role: type && roleOfType(type),
    index: own.find(({ place }) => place)?.place?.index,
    names: names.map(({ test }) => [test!.attr, test!.value]),
    isDeep: axis === "descendant",
  };
}

/** The elements whose path is fewest edits from this one, if that is at most one edit in four steps. */
export function alignPath(steps: PathStep[], screen: Screen): Diagnosis | undefined {
  if (steps.some(({ axis }) => axis === "other")) return undefined;
  const levels = steps.map((step) => levelOf(step, screen));
  const lookup = lookupOf(screen);
  // By depth, for the ancestors of the element at hand: the edits that turn the first n steps into the path so far.
  const rows = [[0, ...levels.map((_, i) => (i + 1) * EDIT)]];
  let [fewest, closest] = [levels.length / STEPS_PER_EDIT, [] as UiElement[]];
  for (const element of screen.all) {
    const above = rows[element.depth];
    const [role, { amongTag, ofTag }] = [roleOfType(element.tag), placeOf(element)];
    const skip = (next: number) => levels[next]?.isDeep ? 0 : EDIT;
    const row = rows[element.depth + 1] = [above[0] + skip(0)];
    let endingHere = Infinity;
    levels.forEach((level, i) => {
      const fits = (level.role ?? role) === role && lookup.passes(element, { where: level.names });
      const isIndexOff = level.index !== undefined && level.index !== amongTag;
      const place = isIndexOff ? EDIT : (level.index !== undefined) === (ofTag.count > 1) ? 0 : HALF_EDIT;
      endingHere = fits ? above[i] + place : Infinity;
      row.push(Math.min(endingHere, above[i] + EDIT + place, above[i + 1] + skip(i + 1), row[i] + EDIT));
    });
    if (!element.visible || endingHere > fewest) continue;
    if (endingHere < fewest) [fewest, closest] = [endingHere, []];
    closest.push(element);
  }
  if (closest.length === 0 || closest.length > MAX_CLOSEST) return undefined;
  return { causes: [{ kind: "path_changed", steps: levels.length, edits: Math.max(1, Math.floor(fewest)) }], closest };
}
