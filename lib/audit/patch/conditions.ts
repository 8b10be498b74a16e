// Sorts what a locator asks of an element into names, states and indexes, so that two locators can be compared whatever
// their strategies. For example, `(//*[@text="Add" and @enabled="true"])[2]` has the name "Add", the state
// `enabled=true` and the index 2.
import type { Locator } from "../../core/locator.ts";
import { classifyTest, kindOf } from "../../locator/clause_kind.ts";
import { TAG } from "../../locator/match/lookup.ts";
import { asRun, parseQuery } from "../../locator/match/match.ts";
import { type Clause, type PathStep, TEXT, type ValueTest } from "../../locator/match/shared/parsed_query.ts";
import { attrOf, type Screen } from "../../screen/screen.ts";

/** A test of an id, a text or another value that picks an element out. */
export interface NameTest extends Pick<ValueTest, "attr" | "value" | "comparison"> {
  /** True when it tests the element that is found, and not a neighbour or a container. */
  isOwn: boolean;
  /** True when it tests what an element holds, as in `//Row[.//*[@text="Sale"]]`. */
  isNested: boolean;
}

export interface StateTest {
  /** Equal for the same test in any query language. */
  key: string;
  isOwn: boolean;
  /** The clause as the locator writes it. */
  written: string;
  /** Absent for a clause that is no plain comparison, such as `not(@checked)` or `:disabled`. */
  attr?: string;
}

export interface Conditions {
  names: NameTest[];
  states: StateTest[];
  /** Each index, counted from 1, or as it is written if it is no number, like `last()`. */
  indexes: string[];
  /** Empty for a strategy that takes a plain value. */
  steps: PathStep[];
}

/** These attributes say which app or kind of element it is, and never change with use. */
const FIXED_ATTRS = new Set(["package", "elementType"]);
const STATE_ATTR = /^(aria-(checked|selected|expanded|pressed|current|disabled|invalid)|data-state|ToggleState)$/;
const STATE_CLASS = /(^|[\s_-])(active|selected|checked|disabled|current|open|expanded|error|invalid)($|\s)/i;
const ON = /^(true|yes|1)$/i;
const OFF = /^(false|no|0)$/i;

/** Some states look like names: an iOS switch has `value="1"`, and a web tab may have the class `active`. */
function isState(clause: Clause, screen: Screen): boolean {
  const { test } = clause;
  const kind = kindOf(clause, screen);
  if (kind === "trait") return !test || !FIXED_ATTRS.has(test.attr);
  if (kind !== "name" || !test) return false;
  const isSwitchValue = test.attr === "value" && (ON.test(test.value) || OFF.test(test.value));
  return isSwitchValue || STATE_ATTR.test(test.attr) || (test.attr === "class" && STATE_CLASS.test(test.value));
}

function toStateTest({ test }: Clause, written: string, isOwn: boolean): StateTest {
  if (!test) return { key: `${isOwn} ${written}`, isOwn, written };
  const value = ON.test(test.value) ? "true" : OFF.test(test.value) ? "false" : test.value;
  return { key: `${isOwn} ${test.attr}=${value}`, isOwn, written, attr: test.attr };
}

/** Returns the clause's index counted from 1, or undefined when it has no index that is a number. */
export function readIndex({ place }: Clause): number | undefined {
  return place?.index === undefined ? undefined : place.index + 1 - place.first;
}

function readPlainValue({ using, value }: Locator, screen: Screen): NameTest[] {
  const isLinkText = using === "link text" || using === "partial link text";
  const attr = isLinkText ? TEXT : attrOf(screen, using) ?? TAG;
  if (classifyTest(attr, value, screen) !== "name") return [];
  return [{ attr, value, comparison: using === "partial link text" ? "part" : "equals", isOwn: true, isNested: false }];
}

export async function readConditions(given: Locator, screen: Screen): Promise<Conditions> {
  const locator = asRun(given, screen);
  const steps = (await parseQuery(locator, screen))?.steps;
  if (!steps) return { names: readPlainValue(locator, screen), states: [], indexes: [], steps: [] };
  const conditions: Conditions = { names: [], states: [], indexes: [], steps };
  for (const step of steps) {
    for (const clause of step.clauses) {
      const { test, isNested = false } = clause;
      const written = locator.value.slice(clause.at, clause.end);
      const isOwn = step === steps.at(-1) && !isNested;
      const kind = kindOf(clause, screen);
      if (isState(clause, screen)) conditions.states.push(toStateTest(clause, written, isOwn));
      else if (kind === "position") conditions.indexes.push(String(readIndex(clause) ?? written));
      else if (kind === "name") conditions.names.push({ ...test!, isOwn, isNested });
    }
  }
  return conditions;
}
