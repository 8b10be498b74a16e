// The ways to write one clause differently, going by what the screen holds.
import type { Field } from "../../core/element.ts";
import { localId } from "../../core/naming.ts";
import { fold } from "../../core/text.ts";
import type { Screen } from "../../screen/screen.ts";
import type { Cause } from "../cause.ts";
import { kindOf } from "../clause_kind.ts";
import { lookupOf } from "../match/lookup.ts";
import { type Clause, type Edit, TEXT, type ValueTest } from "../match/shared/parsed_query.ts";
import { mismatch } from "./mismatch.ts";
import { ofTypeLike } from "./plain.ts";
import { resembling, valuesOn } from "./similar.ts";
import { isForgiven } from "./sure.ts";

export interface Mend {
  edits: Edit[];
  causes: Cause[];
  /** It only corrects what a repair may forgive. */
  isForgiven?: boolean;
}

/** `part` is as much of the real value as the clause should ask for. */
interface Meant {
  real: Field;
  part: string;
  isForgiven: boolean;
}

const FLAGS = [["true", "True", "1", "YES"], ["false", "False", "0", "NO"]];
const isSameAttr = (asked: string, real: string) => asked === real || (asked === TEXT && real.startsWith("#"));

function wholeValues({ attr, value }: ValueTest, screen: Screen): Meant[] {
  return resembling(value, screen, attr)
    .map(({ field: real }) => ({ real, part: real.value, isForgiven: isForgiven(value, attr, real, screen) }));
}

/** Values that hold the text as whole words, in another case or another attribute. */
function valuesHolding({ attr, value }: ValueTest, screen: Screen): Meant[] {
  const [folded, lower] = [fold(value), value.toLowerCase()];
  const holders = valuesOn(screen, attr).filter(({ spelling }) => spelling.folded.includes(folded));
  return holders.flatMap(({ holders }) => holders).flatMap(({ field: real }) => {
    const at = real.value.toLowerCase().indexOf(lower);
    const part = real.value.slice(at, at + value.length);
    const isInAWord = /[a-z\d]/i.test((real.value[at - 1] ?? "") + (real.value[at + value.length] ?? ""));
    const isOneChange = isSameAttr(attr, real.attr) || part === value;
    // A word that turns up in some other attribute's sentence is too little to be sure of.
    const isSure = isSameAttr(attr, real.attr) || real.value === part;
    return at < 0 || isInAWord || !isOneChange ? [] : [{ real, part, isForgiven: isSure }];
  });
}

function nameMends(test: ValueTest, screen: Screen): Mend[] {
  const holding = test.comparison === "part" ? valuesHolding(test, screen) : [];
  const whole = wholeValues(test, screen).filter((each) => test.comparison === "equals" || each.isForgiven);
  const isNear = ({ real, isForgiven }: Meant) => Number(isForgiven && isSameAttr(test.attr, real.attr));
  const meant = test.comparison === "pattern" ? [] : [...holding, ...whole].sort((a, b) => isNear(b) - isNear(a));
  const distinct = Map.groupBy(meant, ({ real, part }) => `${real.attr}=${part}`).values();
  return [...distinct].flatMap(([{ real, part, isForgiven }]) => {
    const isMoved = !isSameAttr(test.attr, real.attr);
    const causes = isMoved && localId(part) === test.value ? [] : mismatch(test.value, real, part);
    // On a page, the same text in the same place can differ only by its white space.
    if (isMoved) causes.push({ kind: "wrong_attribute", asked: test.attr, real });
    else if (causes.length === 0 && test.attr === TEXT) causes.push({ kind: "wrong_spacing", real });
    const edits = causes.length > 0 ? test.respell(real.attr, part) : undefined;
    return edits ? [{ edits, causes, isForgiven }] : [];
  });
}

function typeMends({ attr, value, respell }: ValueTest, screen: Screen): Mend[] {
  const lookup = lookupOf(screen);
  if (lookup.having(attr, value).length > 0) return [];
  return [...new Set(ofTypeLike(value, screen).flatMap((element) => lookup.valuesOf(element, attr)))].flatMap(
    (real) => {
      const edits = respell(attr, real);
      return edits ? [{ edits, causes: [{ kind: "wrong_type_name", wanted: value, real }], isForgiven: true }] : [];
    },
  );
}

function flagMends({ attr, value, respell }: ValueTest, screen: Screen): Mend[] {
  const isOnScreen = (spelling: string) => lookupOf(screen).having(attr, spelling).length > 0;
  const real = FLAGS.find((same) => same.some((each) => fold(each) === fold(value)))?.find(isOnScreen);
  const edits = real && real !== value && respell(attr, real);
  return edits ? [{ edits, causes: [{ kind: "wrong_flag", attr, wanted: value, real }], isForgiven: true }] : [];
}

/** Best first. */
export function mendsOf(clause: Clause, screen: Screen): Mend[] {
  const { test, place } = clause;
  if (place?.index === 0 && place.first === 1 && place.renumber) {
    return [{ edits: [place.renumber(1)], causes: [{ kind: "index_zero" }] }];
  }
  const mends = { name: nameMends, type: typeMends, trait: flagMends, position: () => [] }[kindOf(clause, screen)];
  return test ? mends(test, screen) : [];
}
