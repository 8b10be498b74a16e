// Why a locator finds nothing: first its own mistakes, then the screen's part in it.
import type { Locator } from "../../core/locator.ts";
import type { Screen } from "../../screen/screen.ts";
import type { Cause, Diagnosis } from "../cause.ts";
import { kindOf } from "../clause_kind.ts";
import { asRun, matchOrNone, parseQuery } from "../match/match.ts";
import { byPrefix } from "../syntax/shapes.ts";
import type { Search } from "../syntax/target.ts";
import { diagnoseType, diagnoseValue, nearValue } from "./plain.ts";
import { diagnoseQuery } from "./query.ts";
import { mayNeedScroll, mergedRow, obstacle } from "./scene.ts";
import { MAX_CLOSEST } from "./similar.ts";

const QUERY_STRATEGY = /^(xpath|-|css)/;
const LOOKS_LIKE_CSS = /^[a-z]*([.#][A-Za-z][\w-]*|\[[\w-]+[~^$*]?=.*\])([\s>.#[:].*)?$/;
const PLACEHOLDER = /%[sd]\b|[$#]\{\w*\}|\{\w*\}/;

/** What editors and other languages do to a query. It does not parse, so these go by its text. */
const SYNTAX_MENDS: [RegExp, string][] = [
  [/[“”]/g, '"'],
  [/[‘’]/g, "'"],
  [/(?<=\))\s+(?=\.)/g, ""],
  [/\('([^'"]*)'\)/g, '("$1")'],
  [/(?<=@[\w-]+ ?)==/g, "="],
  [/\\(?=["'])/g, ""],
  [/$/, "]"],
  [/$/, ")"],
];

async function ifItFinds(corrected: Locator, causes: Cause[], screen: Screen): Promise<Diagnosis | undefined> {
  const found = await matchOrNone(corrected, screen);
  const proven = found.length === 1 ? { corrected, sure: found[0] } : {};
  return found.length > 0 ? { causes, closest: found.slice(0, MAX_CLOSEST), ...proven } : undefined;
}

/** A value written for one strategy and given under another. */
async function inOtherLanguage({ using, value }: Locator, screen: Screen): Promise<Diagnosis | undefined> {
  const isCss = using !== "css selector" && screen.platform.locators.native === "css" && LOOKS_LIKE_CSS.test(value);
  const meant = byPrefix(value) ?? (isCss ? { using: "css selector" as const, value } : undefined);
  if (!meant || (meant.using === using && meant.value === value)) return undefined;
  const causes: Cause[] = [{ kind: "wrong_language", using, meant: meant.using }];
  const isQuery = QUERY_STRATEGY.test(meant.using) && /[[(]/.test(value);
  return await ifItFinds(meant, causes, screen) ?? (isQuery ? { causes, closest: [] } : undefined);
}

async function unparsed({ using, value }: Locator, screen: Screen): Promise<Diagnosis> {
  for (const [pattern, text] of SYNTAX_MENDS) {
    const mended = value.replace(pattern, text);
    const found = mended !== value && await ifItFinds({ using, value: mended }, [], screen);
    // Where a query was cut short, more than its bracket may be missing.
    if (found) return mended.startsWith(value) ? { ...found, sure: undefined } : found;
  }
  const [, double, single] = [...value.matchAll(/"((?:\\"|[^"])*)"|'([^']*)'/g)].at(-1) ?? [];
  const { causes, closest } = nearValue(double ?? single ?? value, screen);
  return { causes, closest };
}

/** Adds what the screen has to do with it, unless the locator's own mistake explains all. */
function withScene(own: Diagnosis, values: string[], screen: Screen): Diagnosis {
  const { causes, closest, sure, corrected } = own;
  const kind = causes[0]?.kind;
  if (sure || kind === "or_in_argument" || kind === "wrong_language") return own;
  const placeholder = values.map((value) => PLACEHOLDER.exec(value)?.[0]).find(Boolean);
  if (placeholder) return { causes: [{ kind: "placeholder", placeholder }], closest: [] };
  const wanted = causes[0]?.kind === "absent" ? causes[0].value ?? values[0] : values.at(-1);
  const merged = (kind === "absent" || kind === "partial_value") && wanted !== undefined && mergedRow(wanted, screen);
  if (merged) return { causes: [merged], closest: merged.isTitle ? [merged.row] : [] };
  if (corrected && !/^(typo|wrong_number|similar_value|partial_value)$/.test(kind)) return own;
  const inTheWay = obstacle(values, screen);
  if (closest.length > 0 && kind !== "wrong_number") return { ...own, causes: [...causes, ...inTheWay] };
  const scene = inTheWay.length > 0 ? inTheWay : mayNeedScroll(screen);
  const isBlank = closest.length === 0 && /^(absent|no_structure)/.test(kind);
  return { ...own, causes: isBlank ? [...scene, ...causes] : [...causes, ...scene] };
}

/** Why a locator finds nothing, and the elements that it may have been meant for. */
export async function diagnose(written: Locator, screen: Screen): Promise<Diagnosis> {
  const run = asRun(written, screen);
  // Where the driver rewrites `#x`, it misses for the reasons that the id x would.
  const isId = run !== written && /^#[\w-]+$/.test(written.value);
  const locator: Locator = isId ? { using: "id", value: written.value.slice(1) } : run;
  const { using, value } = locator;
  const mistaken = await inOtherLanguage(locator, screen);
  if (mistaken) return mistaken;
  // A bare word is a valid XPath or CSS selector, but was meant as an id or a label if an element has it.
  const named = QUERY_STRATEGY.test(using) && /^[\w -]+$/.test(value)
    ? await diagnoseValue(locator, screen)
    : undefined;
  if (named?.sure) return { ...named, causes: [{ kind: "wrong_language", using, meant: named.corrected?.using }] };
  const query = await parseQuery(locator, screen);
  if (query) {
    const names = query.steps.flatMap(({ clauses }) => clauses).filter((clause) => kindOf(clause, screen) === "name");
    return withScene(await diagnoseQuery(locator, query, screen), names.map(({ test }) => test!.value), screen);
  }
  if (QUERY_STRATEGY.test(using)) return withScene(await unparsed(locator, screen), [], screen);
  if (using === "class name" || using === "tag name") return withScene(await diagnoseType(locator, screen), [], screen);
  const own = await diagnoseValue(locator, screen);
  if (locator !== written && own.causes[0].kind === "wrong_package") {
    own.causes = [{ kind: "bare_id", lookedFor: value }];
  }
  return withScene(own, [value], screen);
}

export async function diagnoseText({ text, pair }: Search & { kind: "text" }, screen: Screen): Promise<Diagnosis> {
  if (screen.platform.locators.native === "css" && LOOKS_LIKE_CSS.test(text)) {
    const causes: Cause[] = [{ kind: "css_as_text" }];
    return await ifItFinds({ using: "css selector", value: text }, causes, screen) ??
      { causes, closest: nearValue(text, screen).closest };
  }
  const wanted = pair && !pair.key.includes(" ") ? pair.value : text;
  const { causes, closest, sure } = nearValue(wanted, screen);
  return withScene({ causes, closest, sure }, [wanted], screen);
}
