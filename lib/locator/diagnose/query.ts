// Misses in XPath, UiSelector, predicates, class chains and CSS: change or drop one clause, and run the query again.
import { isSecret, type UiElement } from "../../core/element.ts";
import type { Locator } from "../../core/locator.ts";
import type { Screen } from "../../screen/screen.ts";
import type { Cause, Diagnosis } from "../cause.ts";
import { type ClauseKind, isLongPath, kindOf } from "../clause_kind.ts";
import { lookupOf } from "../match/lookup.ts";
import { LANGUAGES, matchOrNone } from "../match/match.ts";
import { isInSource } from "../match/shared/attributes.ts";
import { Budget } from "../match/shared/budget.ts";
import { type Clause, type Edit, edited, type ParsedQuery, type PathStep, TEXT } from "../match/shared/parsed_query.ts";
import { type Mend, mendsOf } from "./clause_fixes.ts";
import { alignPath } from "./path.ts";
import { nearValue, ofTypeLike } from "./plain.ts";
import { MAX_CLOSEST } from "./similar.ts";
import { theOnly } from "./sure.ts";

/** Each try is a search of the screen, so their number must not grow with the screen or the query. */
const MAX_CLAUSES = 8;
const MAX_MENDS = 4;

/** The least telling is suspected first. */
const SUSPECTS: ClauseKind[] = ["position", "trait", "type", "name"];

export function diagnoseQuery(locator: Locator, query: ParsedQuery, screen: Screen): Promise<Diagnosis> {
  return new Inquiry(locator, query, screen).diagnosis();
}

const dropped = ({ at, end, always }: Clause): Edit => ({ at, end, text: always });

/** As a person would drop it: with the `and` that joins it, or else its brackets. */
function removed(clause: Clause, query: string): Edit {
  const { at, end, always } = clause;
  if (always === "*" || always === "") return dropped(clause);
  const [before, after] = [query.slice(0, at), query.slice(end)];
  const joiner = /\s+(and|&&)\s+$/i.exec(before)?.[0] ?? "";
  const follower = joiner ? "" : /^\s+(and|&&)\s+/i.exec(after)?.[0] ?? "";
  const brackets = joiner || follower
    ? 0
    : Math.min(/\[[`$]?$/.exec(before)?.[0].length ?? 0, /^[`$]?\]/.exec(after)?.[0].length ?? 0);
  return { at: at - joiner.length - brackets, end: end + follower.length + brackets, text: "" };
}

class Inquiry {
  readonly #budget = new Budget();
  readonly #steps: PathStep[];
  readonly #clauses: Clause[];
  readonly #names: Clause[];

  constructor(private readonly locator: Locator, private readonly query: ParsedQuery, private readonly screen: Screen) {
    this.#steps = query.steps;
    this.#clauses = query.steps.flatMap(({ clauses }) => clauses);
    this.#names = this.#ofKind("name");
  }

  /** The smallest change that explains the miss. */
  async diagnosis(): Promise<Diagnosis> {
    return await this.#mended() ?? await this.#rewritten() ?? await this.#absentName() ?? this.#aligned() ??
      await this.#misplaced() ?? this.#misspeltType() ?? await this.#oneDropped() ?? await this.#structure();
  }

  #ofKind(kind: ClauseKind): Clause[] {
    return this.#clauses.filter((clause) => kindOf(clause, this.screen) === kind).slice(-MAX_CLAUSES);
  }

  #edited(edits: Edit[]): Locator {
    return { using: this.locator.using, value: edited(this.locator.value, edits) };
  }

  async #run(edits: Edit[]): Promise<UiElement[]> {
    return this.#budget.isSpent ? [] : await matchOrNone(this.#edited(edits), this.screen);
  }

  #result({ edits, causes }: Mend, found: UiElement[]): Diagnosis {
    const corrected = found.length === 1 ? this.#edited(edits) : undefined;
    // Many elements of a type or state resemble nothing in particular.
    return { causes, closest: corrected || this.#names.length > 0 ? found.slice(0, MAX_CLOSEST) : [], corrected };
  }

  async #firstThatFinds(mends: Mend[]): Promise<Diagnosis | undefined> {
    // Loosened, a path that names nothing would find whatever there is.
    const canLoosen = this.#names.length > 0 || this.#steps.length === 1;
    for (
      const mend of mends.filter(({ causes }) => canLoosen || causes[0].kind === "wrong_root").slice(0, MAX_CLAUSES)
    ) {
      const found = await this.#run(mend.edits);
      if (found.length > 0) return this.#result(mend, found);
    }
  }

  /** A value, a type or a flag that the screen writes differently. */
  async #mended(): Promise<Diagnosis | undefined> {
    const choices = SUSPECTS.flatMap((kind) => this.#ofKind(kind)).map((clause) => mendsOf(clause, this.screen))
      .filter(({ length }) => length > 0);
    const mends = choices.flatMap((each) => each.slice(0, MAX_MENDS));
    // One mistake, such as an old package, is often made in several clauses.
    const firsts = choices.map(([first]) => first).filter((mend) => mend.causes[0].kind !== "wrong_attribute");
    const together: Mend = {
      edits: firsts.flatMap(({ edits }) => edits),
      causes: firsts.flatMap(({ causes }) => causes),
      isForgiven: firsts.every(({ isForgiven }) => isForgiven),
    };
    const tries: { mend: Mend; found: UiElement[] }[] = [];
    for (const mend of firsts.length > 1 ? [...mends, together] : mends) {
      const found = mend === together && tries.length > 0 ? [] : await this.#run(mend.edits);
      if (found.length > 0) tries.push({ mend, found });
    }
    if (tries.length === 0) return undefined;
    const forgiven = tries.filter(({ mend }) => mend.isForgiven);
    const { mend, found } = forgiven[0] ?? tries[0];
    const isAllTried = !this.#budget.isSpent &&
      choices.every((each) => !each.slice(MAX_MENDS).some((rest) => rest.isForgiven));
    // A path with no name in it finds whatever stands there.
    const sure = isAllTried && this.#names.length > 0
      ? theOnly(forgiven.flatMap(({ found }) => found), this.screen)
      : undefined;
    const result = this.#result(mend, found);
    const rivals = sure || result.closest.length === 0 ? [] : forgiven.map(({ found }) => found[0]);
    return { ...result, closest: [...new Set([...result.closest, ...rivals])].slice(0, MAX_CLOSEST), sure };
  }

  async #rewritten(): Promise<Diagnosis | undefined> {
    const { rewrites = [] } = this.query;
    const mends = rewrites.map(({ cause, edits }) => ({ edits, causes: [cause] }));
    const found = await this.#firstThatFinds(mends);
    const misread = rewrites.find(({ cause }) => cause.kind === "or_in_argument");
    return found ?? (misread && { causes: [misread.cause], closest: [] });
  }

  /** True for a clause on the element that the query returns. */
  #isOwn(clause: Clause): boolean {
    return !clause.isNested && this.#steps.at(-1)!.clauses.includes(clause);
  }

  async #holdsAnywhere(clause: Clause): Promise<boolean> {
    const { attr, value, comparison } = clause.test!;
    const isIndexed = comparison === "equals" && attr !== TEXT && attr !== "class";
    if (isIndexed) return lookupOf(this.screen).having(attr, value).length > 0;
    const others = this.#clauses.filter((other) => other !== clause).map(dropped);
    return (await this.#run([...others, ...this.#steps.flatMap(({ deepen }) => deepen ?? [])])).length > 0;
  }

  /** An id or text that no element has. Other rows' buttons are no answer when the row itself is not there. */
  async #absentName(): Promise<Diagnosis | undefined> {
    for (const clause of this.#names) {
      if (await this.#holdsAnywhere(clause)) continue;
      const { attr, value, comparison } = clause.test!;
      const { causes, closest } = nearValue(comparison === "pattern" ? "" : value, this.screen, attr);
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

  #aligned(): Diagnosis | undefined {
    return isLongPath(this.#steps, this.screen) ? alignPath(this.#steps, this.screen) : undefined;
  }

  /** A child step, where the element lies deeper or beside. */
  #misplaced(): Promise<Diagnosis | undefined> {
    const named = this.#steps.filter(({ clauses }) => clauses.some((clause) => this.#names.includes(clause)));
    const steps = this.#names.length > 0 ? this.#steps.slice(0, this.#steps.indexOf(named.at(-1)!) + 1) : this.#steps;
    const edits = [...steps.map(({ deepen }) => deepen), ...named.map(({ toSibling }) => toSibling)];
    return this.#firstThatFinds(
      edits.flatMap((edit) => edit ? { edits: [edit], causes: [{ kind: "not_a_child" }] } : []),
    );
  }

  /** A type that no element has as written is a fault, though mending it was not enough. */
  #misspeltType(): Diagnosis | undefined {
    const [mend] = this.#ofKind("type").flatMap((clause) => mendsOf(clause, this.screen));
    return mend && { causes: mend.causes, closest: [] };
  }

  async #oneDropped(): Promise<Diagnosis | undefined> {
    const suspects = this.#clauses.length > 1 ? SUSPECTS.flatMap((kind) => this.#ofKind(kind).reverse()) : [];
    for (const clause of suspects) {
      const found = await this.#run([dropped(clause)]);
      if (found.length === 0) continue;
      const cause = this.#blame(clause, found);
      // Without its name, what the rest finds is a different element, not a near one.
      if (this.#names.length === 0 || this.#names.includes(clause)) return { causes: [cause], closest: [] };
      const retyped = cause.kind === "wrong_type" && cause.real && clause.test!.respell(clause.test!.attr, cause.real);
      for (const edits of [retyped || [], [removed(clause, this.locator.value)]]) {
        if (edits.length > 0 && found.length === 1 && (await this.#run(edits))[0] === found[0]) {
          return this.#result({ edits, causes: [cause] }, found);
        }
      }
      return { causes: [cause], closest: found.slice(0, MAX_CLOSEST) };
    }
  }

  /** What is wrong with a clause, given what the query finds without it. */
  #blame(clause: Clause, found: UiElement[]): Cause {
    const { test, place } = clause;
    const isOwn = this.#isOwn(clause);
    if (isOwn && place?.index !== undefined && place.index - place.first >= found.length) {
      return { kind: "index_too_high", index: place.index, first: place.first, count: found.length };
    }
    const canTell = test && isOwn && found.length === 1 && !isSecret(found[0], test.attr);
    // A field's value has any password in it masked.
    const shown = found[0]?.fields.find(({ attr }) => attr === test?.attr)?.value;
    const real = canTell ? shown ?? lookupOf(this.screen).valuesOf(found[0], test.attr)[0] : undefined;
    if (kindOf(clause, this.screen) === "type") {
      const isAbsent = this.#names.length === 0 && ofTypeLike(test!.value, this.screen).length === 0;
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

  /** More than one thing is wrong. The element that alone has the query's only name is still worth a look. */
  async #structure(): Promise<Diagnosis> {
    const [name, second] = this.#names;
    const holders = name && !second && this.#isOwn(name)
      ? lookupOf(this.screen).having(name.test!.attr, name.test!.value)
      : [];
    const closest = holders.length === 1 ? holders : [];
    const { using, value } = this.locator;
    const failing = using === "xpath" ? (await LANGUAGES.xpath()).firstFailingStep(value, this.screen) : undefined;
    if (failing?.reached.length) {
      return { causes: [{ kind: "failing_step", step: failing.step, reached: failing.reached.length }], closest };
    }
    const type = this.#ofKind("type").map(({ test }) => test!.value)
      .find((each) => each !== this.screen.all[0].tag && ofTypeLike(each, this.screen).length === 0);
    if (type) return { causes: [{ kind: "absent_type", type }], closest };
    const only = this.#clauses.length === 1 && kindOf(this.#clauses[0], this.screen) !== "type" && this.#clauses[0];
    return { causes: [only && !name ? this.#blame(only, []) : { kind: "no_structure" }], closest };
  }
}
