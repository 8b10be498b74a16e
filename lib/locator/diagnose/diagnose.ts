// Says why a locator finds nothing.
//
// Input: a locator and the screen on which it misses. Output: the causes, and the elements that it may have been meant for.
// 1. Try the value under the strategy that it seems to be written for.
// 2. Look for the locator's own mistake: in a query's clauses (query.ts), its syntax, or a plain value (plain.ts).
// 3. Unless that mistake explains everything, add what is in the way on the screen (scene.ts).
//
// Example: `~PAY` misses a button whose description is "Pay". Step 2 gives the cause `wrong_case`, and that button.
import type { Locator } from "../../core/locator.ts";
import type { Screen } from "../../screen/screen.ts";
import type { Cause, Diagnosis } from "../cause.ts";
import { classifyClause } from "../clause_kind.ts";
import { matchOrNone, parseQuery, resolveExecutedLocator } from "../match/match.ts";
import { readByPrefix } from "../syntax/shapes.ts";
import type { Search } from "../syntax/target.ts";
import { diagnoseBySimilarValues, diagnoseType, diagnoseValue } from "./plain.ts";
import { diagnoseQuery } from "./query.ts";
import { findMergedRow, findObstacles, mayNeedScroll } from "./obstacles.ts";
import { MAX_CLOSEST } from "./similar.ts";

const LOOKS_LIKE_CSS = /^[a-z]*([.#][A-Za-z][\w-]*|\[[\w-]+[~^$*]?=.*\])([\s>.#[:].*)?$/;
const PLACEHOLDER = /%[sd]\b|[$#]\{\w*\}|\{\w*\}/;
const UI_AUTOMATOR_CLASS = /\bui(selector|scrollable)(?=\s*\()/gi;

/** These undo what editors and other languages do to a query. The query does not parse, so they work on its text. */
const SYNTAX_FIXES: [RegExp, string][] = [
  [/[“”]/g, '"'],
  [/[‘’]/g, "'"],
  [/(?<=\))\s+(?=\.)/g, ""],
  [/\('([^'"]*)'\)/g, '("$1")'],
  [/(?<=@[\w-]+ ?)==/g, "="],
  [/\\(?=["'])/g, ""],
  [/$/, "]"],
  [/$/, ")"],
];

const QUERY_STRATEGIES: Set<Locator["using"]> = new Set([
  "xpath",
  "css selector",
  "-android uiautomator",
  "-ios predicate string",
  "-ios class chain",
]);
/** With these causes the look-alike may be another element, so the element meant may still be behind a dialog. */
const UNCERTAIN_CAUSES: Set<Cause["kind"]> = new Set(["typo", "wrong_number", "similar_value", "partial_value"]);
const EMPTY_CAUSES: Set<Cause["kind"]> = new Set(["absent", "absent_type", "no_structure"]);

/** Returns a diagnosis if the corrected locator finds anything. */
async function tryCorrected(corrected: Locator, causes: Cause[], screen: Screen): Promise<Diagnosis | undefined> {
  const found = await matchOrNone(corrected, screen);
  const proven = found.length === 1 ? { corrected, sure: found[0] } : {};
  return found.length > 0 ? { causes, closest: found.slice(0, MAX_CLOSEST), ...proven } : undefined;
}

/** Diagnoses a value that is written for one strategy and given under another, such as an XPath under `id`. */
async function diagnoseStrategy({ using, value }: Locator, screen: Screen): Promise<Diagnosis | undefined> {
  const isCss = using !== "css selector" && screen.platform.locators.native === "css" && LOOKS_LIKE_CSS.test(value);
  const meant = readByPrefix(value) ?? (isCss ? { using: "css selector" as const, value } : undefined);
  if (!meant || (meant.using === using && meant.value === value)) return undefined;
  const causes: Cause[] = [{ kind: "wrong_language", using, meant: meant.using }];
  const isQuery = QUERY_STRATEGIES.has(meant.using) && /[[(]/.test(value);
  return await tryCorrected(meant, causes, screen) ?? (isQuery ? { causes, closest: [] } : undefined);
}

/** The driver reads `UiSelector` and `UiScrollable` in exactly that case, and refuses `UISelector`. */
async function diagnoseClassCase({ using, value }: Locator, screen: Screen): Promise<Diagnosis | undefined> {
  const spell = (name: string) => /selector/i.test(name) ? "UiSelector" : "UiScrollable";
  const written = value.match(UI_AUTOMATOR_CLASS)?.find((name) => name !== spell(name));
  if (!written) return undefined;
  const causes: Cause[] = [{ kind: "wrong_keyword_case", written, real: spell(written) }];
  return await tryCorrected({ using, value: value.replace(UI_AUTOMATOR_CLASS, spell) }, causes, screen);
}

async function diagnoseSyntax(locator: Locator, screen: Screen): Promise<Diagnosis> {
  const { using, value } = locator;
  const miscapitalised = await diagnoseClassCase(locator, screen);
  if (miscapitalised) return miscapitalised;
  for (const [pattern, text] of SYNTAX_FIXES) {
    const fixed = value.replace(pattern, text);
    const found = fixed !== value && await tryCorrected({ using, value: fixed }, [], screen);
    // If the query was cut short, more than its last bracket may be missing, so the element is not sure.
    if (found) return fixed.startsWith(value) ? { ...found, sure: undefined } : found;
  }
  const [, double, single] = [...value.matchAll(/"((?:\\"|[^"])*)"|'([^']*)'/g)].at(-1) ?? [];
  const { causes, closest } = diagnoseBySimilarValues(double ?? single ?? value, screen);
  return { causes, closest };
}

/** Adds the screen's part in the miss. `values` are the ids and texts that the locator asks for. */
function addObstacles(own: Diagnosis, values: string[], screen: Screen): Diagnosis {
  const { causes, closest, sure, corrected } = own;
  const kind = causes[0]?.kind;
  if (sure || kind === "or_in_argument" || kind === "wrong_language") return own;
  const placeholder = values.map((value) => PLACEHOLDER.exec(value)?.[0]).find(Boolean);
  if (placeholder) return { causes: [{ kind: "placeholder", placeholder }], closest: [] };
  const wanted = causes[0]?.kind === "absent" ? causes[0].value ?? values[0] : values.at(-1);
  const mayBeMerged = (kind === "absent" || kind === "partial_value") && wanted !== undefined;
  const merged = mayBeMerged && findMergedRow(wanted, screen);
  if (merged) return { causes: [merged], closest: merged.isTitle ? [merged.row] : [] };
  if (corrected && !UNCERTAIN_CAUSES.has(kind)) return own;
  const obstacles = findObstacles(values, screen);
  if (closest.length > 0 && kind !== "wrong_number") {
    // A look-alike on the page itself is a better lead than a frame whose content we have not seen.
    return { ...own, causes: [...causes, ...obstacles.filter((cause) => cause.kind !== "frame")] };
  }
  const scene = obstacles.length > 0 ? obstacles : mayNeedScroll(screen);
  const saysNothing = closest.length === 0 && EMPTY_CAUSES.has(kind);
  return { ...own, causes: saysNothing ? [...scene, ...causes] : [...causes, ...scene] };
}

export async function diagnose(written: Locator, screen: Screen): Promise<Diagnosis> {
  const run = resolveExecutedLocator(written, screen);
  // Where the driver turns the CSS `#x` into a search by id, it misses for the reasons that the id `x` would.
  const isId = run !== written && /^#[\w-]+$/.test(written.value);
  const locator: Locator = isId ? { using: "id", value: written.value.slice(1) } : run;
  const { using, value } = locator;
  const wrongStrategy = await diagnoseStrategy(locator, screen);
  if (wrongStrategy) return wrongStrategy;
  const isQuery = QUERY_STRATEGIES.has(using);
  // A bare word is a valid XPath or CSS selector, but it was meant as an id or a label if an element has it.
  const named = isQuery && /^[\w -]+$/.test(value) ? await diagnoseValue(locator, screen) : undefined;
  if (named?.sure) return { ...named, causes: [{ kind: "wrong_language", using, meant: named.corrected?.using }] };
  const query = await parseQuery(locator, screen);
  if (query) {
    const names = query.steps.flatMap(({ clauses }) => clauses).filter((clause) =>
      classifyClause(clause, screen) === "name"
    );
    return addObstacles(await diagnoseQuery(locator, query, screen), names.map(({ test }) => test!.value), screen);
  }
  if (isQuery) return addObstacles(await diagnoseSyntax(locator, screen), [], screen);
  if (using === "class name" || using === "tag name") {
    return addObstacles(await diagnoseType(locator, screen), [], screen);
  }
  const own = await diagnoseValue(locator, screen);
  const isBareId = locator !== written && own.causes[0].kind === "wrong_package";
  return addObstacles(isBareId ? { ...own, causes: [{ kind: "bare_id", lookedFor: value }] } : own, [value], screen);
}

export async function diagnoseText({ text, pair }: Search & { kind: "text" }, screen: Screen): Promise<Diagnosis> {
  if (screen.platform.locators.native === "css" && LOOKS_LIKE_CSS.test(text)) {
    const causes: Cause[] = [{ kind: "css_as_text" }];
    return await tryCorrected({ using: "css selector", value: text }, causes, screen) ??
      { causes, closest: diagnoseBySimilarValues(text, screen).closest };
  }
  const wanted = pair && !pair.key.includes(" ") ? pair.value : text;
  const { causes, closest, sure } = diagnoseBySimilarValues(wanted, screen);
  return addObstacles({ causes, closest, sure }, [wanted], screen);
}
