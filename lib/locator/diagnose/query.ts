// Diagnoses a query that finds nothing: an XPath, a UiSelector, a predicate, a class chain or a CSS selector.
//
// Input: the query, split into clauses, and the screen. Output: the smallest change that explains the miss.
// Each step in `diagnose` changes or drops one clause and runs the query again. The first step that finds anything wins.
//
// Example: `//android.widget.Button[@text="Pay"]` misses a TextView that says "Pay". No fix of a spelling helps. With the
// type dropped the query finds that element, so the cause is `wrong_type`.
import { pickIfOneWidget } from "../../compare/widget.ts";
import { isSecret, type UiElement } from "../../core/element.ts";
import type { Locator } from "../../core/locator.ts";
import type { Screen } from "../../screen/screen.ts";
import type { Cause, Diagnosis } from "../cause.ts";
import { classifyClause, type ClauseKind, isLongPath } from "../clause_kind.ts";
import { lookupOf } from "../match/lookup.ts";
import { LANGUAGES, matchOrNone } from "../match/match.ts";
import { isInSource } from "../match/shared/attributes.ts";
import { Budget } from "../match/shared/budget.ts";
import {
  applyEdits,
  type Clause,
  type Edit,
  type ParsedQuery,
  type PathStep,
  TEXT,
} from "../match/shared/parsed_query.ts";
import { type Fix, listFixes } from "./clause_fixes.ts";
import { alignPath } from "./path.ts";
import { diagnoseBySimilarValues, findByTypeName } from "./plain.ts";
import { explainSkipped } from "./obstacles.ts";
import { MAX_CLOSEST } from "./similar.ts";

/** Each attempt searches the screen, so the number of attempts must not grow with the screen or the query. */
const MAX_CLAUSES = 8;
const MAX_FIXES = 4;
/** A path that is recorded from the desktop has at most this many steps above the app's window. */
const MAX_STEPS_ABOVE_ROOT = 3;

/** The clause that says least about the element is blamed first. */
const BLAME_ORDER: ClauseKind[] = ["position", "trait", "type", "name"];

export function diagnoseQuery(locator: Locator, query: ParsedQuery, screen: Screen): Promise<Diagnosis> {
  return new QueryDiagnoser(locator, query, screen).diagnose();
}

/** Replaces a clause with one that every element passes. */
const disableClause = ({ at, end, always }: Clause): Edit => ({ at, end, text: always });

/** Removes a clause as a person would: together with the `and` that joins it, or else with its brackets. */
function removeClause(clause: Clause, query: string): Edit {
  const { at, end, always } = clause;
  if (always === "*" || always === "") return disableClause(clause);
  const [before, after] = [query.slice(0, at), query.slice(end)];
  const joiner = /\s+(and|&&)\s+$/i.exec(before)?.[0] ?? "";
  const follower = joiner ? "" : /^\s+(and|&&)\s+/i.exec(after)?.[0] ?? "";
  const brackets = joiner || follower
    ? 0
    : Math.min(/\[[`$]?$/.exec(before)?.[0].length ?? 0, /^[`$]?\]/.exec(after)?.[0].length ?? 0);
  return { at: at - joiner.length - brackets, end: end + follower.length + brackets, text: "" };
}

class QueryDiagnoser {
  readonly #budget = new Budget();
  readonly #steps: PathStep[];
  readonly #clauses: Clause[];
  readonly #names: Clause[];

  constructor(private readonly locator: Locator, private readonly query: ParsedQuery, private readonly screen: Screen) {
    this.#steps = query.steps;
    this.#clauses = query.steps.flatMap(({ clauses }) => clauses);
    this.#names = this.#clausesOfKind("name");
  }

  async diagnose(): Promise<Diagnosis> {
    return await this.#tryFixes() ?? await this.#tryRewrites() ?? await this.#tryLowerRoot() ?? this.#findSkipped() ??
      await this.#findAbsentName() ?? this.#alignLongPath() ??
      await this.#tryOtherAxes() ?? this.#findMisspeltType() ?? await this.#tryDroppingOne() ??
      await this.#blameStructure();
  }

  #clausesOfKind(kind: ClauseKind): Clause[] {
    return this.#clauses.filter((clause) => classifyClause(clause, this.screen) === kind).slice(-MAX_CLAUSES);
  }

  #applyEdits(edits: Edit[]): Locator {
    return { using: this.locator.using, value: applyEdits(this.locator.value, edits) };
  }

  async #run(edits: Edit[]): Promise<UiElement[]> {
    return this.#budget.isSpent ? [] : await matchOrNone(this.#applyEdits(edits), this.screen);
  }

  #toDiagnosis({ edits, causes }: Fix, found: UiElement[]): Diagnosis {
    const corrected = found.length === 1 ? this.#applyEdits(edits) : undefined;
    // If the query names nothing, the many elements of a type or state that it finds are no look-alikes.
    return { causes, closest: corrected || this.#names.length > 0 ? found.slice(0, MAX_CLOSEST) : [], corrected };
  }

  async #firstThatFinds(fixes: Fix[]): Promise<Diagnosis | undefined> {
    // A path that names no id or text would find some element if it were loosened, and that would prove nothing.
    const canLoosen = this.#names.length > 0 || this.#steps.length === 1;
    for (
      const fix of fixes.filter(({ causes }) => canLoosen || causes[0].kind === "wrong_root").slice(0, MAX_CLAUSES)
    ) {
      const found = await this.#run(fix.edits);
      if (found.length > 0) return this.#toDiagnosis(fix, found);
    }
  }

  /** Tries each value, type or flag as the screen writes it. */
  async #tryFixes(): Promise<Diagnosis | undefined> {
    const choices = BLAME_ORDER.flatMap((kind) => this.#clausesOfKind(kind)).map((clause) =>
      listFixes(clause, this.locator, this.screen)
    )
      .filter(({ length }) => length > 0);
    const fixes = choices.flatMap((each) => each.slice(0, MAX_FIXES));
    // One mistake, such as an old package, is often made in several clauses.
    const firsts = choices.map(([first]) => first).filter((fix) => fix.causes[0].kind !== "wrong_attribute");
    const together: Fix = {
      edits: firsts.flatMap(({ edits }) => edits),
      causes: firsts.flatMap(({ causes }) => causes),
      isTolerated: firsts.every(({ isTolerated }) => isTolerated),
    };
    const tries: { fix: Fix; found: UiElement[] }[] = [];
    for (const fix of firsts.length > 1 ? [...fixes, together] : fixes) {
      const found = fix === together && tries.length > 0 ? [] : await this.#run(fix.edits);
      if (found.length > 0) tries.push({ fix, found });
    }
    if (tries.length === 0) return undefined;
    const tolerated = tries.filter(({ fix }) => fix.isTolerated);
    const { fix, found } = tolerated[0] ?? tries[0];
    const isAllTried = !this.#budget.isSpent &&
      choices.every((each) => !each.slice(MAX_FIXES).some((rest) => rest.isTolerated));
    // A path that names no id or text finds whatever element is in that place, so that element is not sure.
    const sure = isAllTried && this.#names.length > 0
      ? pickIfOneWidget(tolerated.flatMap(({ found }) => found), this.screen)
      : undefined;
    const result = this.#toDiagnosis(fix, found);
    const rivals = sure || result.closest.length === 0 ? [] : tolerated.map(({ found }) => found[0]);
    return { ...result, closest: [...new Set([...result.closest, ...rivals])].slice(0, MAX_CLOSEST), sure };
  }

  async #tryRewrites(): Promise<Diagnosis | undefined> {
    const { rewrites = [] } = this.query;
    const fixes = rewrites.map(({ cause, edits }) => ({ edits, causes: [cause] }));
    const found = await this.#firstThatFinds(fixes);
    const misread = rewrites.find(({ cause }) => cause.kind === "or_in_argument");
    return found ?? (misread && { causes: [misread.cause], closest: [] });
  }

  /** Tries an absolute XPath without its first steps, which a recorder on Windows starts at the desktop. */
  async #tryLowerRoot(): Promise<Diagnosis | undefined> {
    const { using, value } = this.locator;
    if (using !== "xpath" || this.#names.length === 0 || !/^\/\w/.test(value)) return undefined;
    const starts = this.#steps.slice(1, MAX_STEPS_ABOVE_ROOT + 1).map(({ deepen }) => deepen?.at ?? 0);
    for (const [i, end] of starts.entries()) {
      const edits = [{ at: 0, end, text: "" }];
      const found = end > 0 ? await this.#run(edits) : [];
      if (found.length > 0) return this.#toDiagnosis({ edits, causes: [{ kind: "above_root", steps: i + 1 }] }, found);
    }
  }

  /** Finds an element that passes every clause of a one-step query, but that only XPath can see, such as a toast. */
  #findSkipped(): Diagnosis | undefined {
    const strategy = this.screen.platform.locators.strategies["class name"];
    if (this.locator.using === "xpath" || this.#steps.length > 1 || strategy?.kind !== "equals") return undefined;
    const passes = (element: UiElement) =>
      this.#clauses.every(({ test }) =>
        test &&
        lookupOf(this.screen).valuesOf(element, test.attr).some((value) =>
          test.comparison === "part" ? value.includes(test.value) : value === test.value
        )
      );
    const skipped = this.screen.elements.find((element) => strategy.skips?.(element) && passes(element));
    return skipped && { causes: [explainSkipped(skipped)], closest: [skipped] };
  }

  /** Returns true for a clause that tests the element that the query returns. */
  #isOwn(clause: Clause): boolean {
    return !clause.isNested && this.#steps.at(-1)!.clauses.includes(clause);
  }

  async #passesAnywhere(clause: Clause): Promise<boolean> {
    const { attr, value, comparison } = clause.test!;
    const isIndexed = comparison === "equals" && attr !== TEXT && attr !== "class";
    if (isIndexed) return lookupOf(this.screen).having(attr, value).length > 0;
    const others = this.#clauses.filter((other) => other !== clause).map(disableClause);
    return (await this.#run([...others, ...this.#steps.flatMap(({ deepen }) => deepen ?? [])])).length > 0;
  }

  /** Finds an id or text that no element has. If that names a row, the buttons of other rows are not listed. */
  async #findAbsentName(): Promise<Diagnosis | undefined> {
    for (const clause of this.#names) {
      if (await this.#passesAnywhere(clause)) continue;
      const { attr, value, comparison } = clause.test!;
      const { causes, closest } = diagnoseBySimilarValues(comparison === "pattern" ? "" : value, this.screen, attr);
      if (closest.length === 0) return { causes: [{ kind: "absent", value }], closest };
      const unknown: Cause[] = attr === TEXT || isInSource(attr, this.screen)
        ? []
        : [{ kind: "unknown_attribute", attr }];
      return {
        causes: [...unknown, ...causes],
        closest: this.#isOwn(clause) && this.#names.length === 1 ? closest : [],
      };
    }
  }

  #alignLongPath(): Diagnosis | undefined {
    return isLongPath(this.#steps, this.screen) ? alignPath(this.#steps, this.screen) : undefined;
  }

  /** Tries each child step as a descendant step, and as a sibling step. */
  #tryOtherAxes(): Promise<Diagnosis | undefined> {
    const named = this.#steps.filter(({ clauses }) => clauses.some((clause) => this.#names.includes(clause)));
    const steps = this.#names.length > 0 ? this.#steps.slice(0, this.#steps.indexOf(named.at(-1)!) + 1) : this.#steps;
    const edits = [...steps.map(({ deepen }) => deepen), ...named.map(({ toSibling }) => toSibling)];
    return this.#firstThatFinds(
      edits.flatMap((edit) => edit ? { edits: [edit], causes: [{ kind: "not_a_child" }] } : []),
    );
  }

  /** Reports a type that no element has as it is written, even though fixing the type alone was not enough. */
  #findMisspeltType(): Diagnosis | undefined {
    const [fix] = this.#clausesOfKind("type").flatMap((clause) => listFixes(clause, this.locator, this.screen));
    return fix && { causes: fix.causes, closest: [] };
  }

  async #tryDroppingOne(): Promise<Diagnosis | undefined> {
    const candidates = this.#clauses.length > 1
      ? BLAME_ORDER.flatMap((kind) => this.#clausesOfKind(kind).reverse())
      : [];
    for (const clause of candidates) {
      const found = await this.#run([disableClause(clause)]);
      if (found.length === 0) continue;
      const cause = this.#blame(clause, found);
      // With its id or text dropped, the query finds a different element, which is no look-alike.
      if (this.#names.length === 0 || this.#names.includes(clause)) return { causes: [cause], closest: [] };
      const retyped = cause.kind === "wrong_type" && cause.real && clause.test!.respell(clause.test!.attr, cause.real);
      for (const edits of [retyped || [], [removeClause(clause, this.locator.value)]]) {
        if (edits.length > 0 && found.length === 1 && (await this.#run(edits))[0] === found[0]) {
          return this.#toDiagnosis({ edits, causes: [cause] }, found);
        }
      }
      return { causes: [cause], closest: found.slice(0, MAX_CLOSEST) };
    }
  }

  /** Says what is wrong with a clause, given what the query finds without the clause. */
  #blame(clause: Clause, found: UiElement[]): Cause {
    const { test, place } = clause;
    const isOwn = this.#isOwn(clause);
    if (isOwn && place?.index !== undefined && place.index - place.first >= found.length) {
      return { kind: "index_too_high", index: place.index, first: place.first, count: found.length };
    }
    const canTell = test && isOwn && found.length === 1 && !isSecret(found[0], test.attr);
    // The field is preferred to the raw attribute, because any password in a field is masked.
    const shown = found[0]?.fields.find(({ attr }) => attr === test?.attr)?.value;
    const real = canTell ? shown ?? lookupOf(this.screen).valuesOf(found[0], test.attr)[0] : undefined;
    if (classifyClause(clause, this.screen) === "type") {
      const isAbsent = this.#names.length === 0 && findByTypeName(test!.value, this.screen).length === 0;
      return isAbsent ? { kind: "absent_type", type: test!.value } : { kind: "wrong_type", wanted: test!.value, real };
    }
    if (test && test.attr !== TEXT && !isInSource(test.attr, this.screen)) {
      return { kind: "unknown_attribute", attr: test.attr };
    }
    return {
      kind: "failing_clause",
      clause: this.locator.value.slice(clause.at, clause.end),
      rest: found.length,
      real,
    };
  }

  /** More than one thing is wrong. If one element has the query's only id or text, it is still listed. */
  async #blameStructure(): Promise<Diagnosis> {
    const [name, second] = this.#names;
    const having = name && !second && this.#isOwn(name)
      ? lookupOf(this.screen).having(name.test!.attr, name.test!.value)
      : [];
    const closest = having.length === 1 ? having : [];
    const { using, value } = this.locator;
    const failing = using === "xpath" ? (await LANGUAGES.xpath()).firstFailingStep(value, this.screen) : undefined;
    if (failing?.reached.length) {
      return { causes: [{ kind: "failing_step", step: failing.step, reached: failing.reached.length }], closest };
    }
    const type = this.#clausesOfKind("type").map(({ test }) => test!.value)
      .find((each) => each !== this.screen.all[0].tag && findByTypeName(each, this.screen).length === 0);
    if (type) return { causes: [{ kind: "absent_type", type }], closest };
    const only = this.#clauses.length === 1 && classifyClause(this.#clauses[0], this.screen) !== "type" &&
      this.#clauses[0];
    return { causes: [only && !name ? this.#blame(only, []) : { kind: "no_structure" }], closest };
  }
}
