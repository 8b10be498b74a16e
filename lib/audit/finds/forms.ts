// Recognises the forms in which test code puts a strategy and a value together, such as `By.id("pay")`,
// `(By.ID, "pay")` and `{ by: "id", value: "pay" }`.
//
// Words such as "id" and "name" mean many things besides a strategy. They count as strategies only when `isForClient`
// is true, that is, when the call, list or table is known to be passed to a client.
import type { Using } from "../../core/locator.ts";
import { strategyNamed } from "../../locator/syntax/clients.ts";
import { type Call, type Expr, type Group, languageOf, type SelectorRules, sourceOf } from "../code/model.ts";
import type { Spelling } from "./find.ts";
import { isListLike } from "./library_calls.ts";

/** A value with its strategy. The strategy is known already, is an expression to resolve, or is part of the value. */
export type Pair =
  & { value: Expr; isMany?: boolean; hasCommonName?: boolean }
  & ({ using: Using; spelling: Spelling } | { strategy: Expr } | { selector: SelectorRules });

const FINDER = /^find_?element(s?)$/i;
/** An older client's method for one strategy, such as `find_element_by_id`. */
const FINDER_BY = /^(?:find_?|wait_?for_?)?element(s?)_?by_?(\w+)$/i;
/** Selenium's expected conditions that take a locator. */
const WAIT = /element(s?)_?(located|to_?be_?clickable|is_?visible|exists)|^number_?of_?element(s)/i;
const ANNOTATION = /^(Android|iOS\w*|Windows)?(Finds?)?By(Android\w*|IOS\w*|Windows\w*|Selendroid)?$/;
const STRATEGY_KEY = /^(by|how|using|strategy|method)$|(type|strategy|by|method)$/i;
const VALUE_KEY = /value|selector|locator|^using$|element|path$|query|expression/i;
const USUAL_VALUE_KEY = /^(value|selector|locator|using)$/i;
const EVERYDAY_WORD = /^(id|name|class|css|chain|android|identifier|predicate|accessibility)$/i;

/** Returns undefined when the call does not pass a locator to a client. */
export function readFinder({ callee: { name } }: Call): { isMany: boolean } | undefined {
  const found = FINDER.exec(name) ?? FINDER_BY.exec(name) ?? WAIT.exec(name);
  return found ? { isMany: Boolean(found[1] || found[3]) } : undefined;
}

/** True for a page factory annotation, such as `@AndroidFindBy(…)`. */
export const isAnnotation = (call: Call): boolean => call.annotates !== undefined && ANNOTATION.test(call.callee.name);

/** Reads a call whose name has the strategy: `By.id(…)`, a statically imported `id(…)`, or `findElementById(…)`. */
function readByMethodName({ callee, items, scope }: Call): Pair[] {
  const { name, of } = callee;
  const isMethodOfBy = of
    ? of.kind === "name" && /^(\w*By|by)$/.test(of.name)
    : /By\b/.test(scope.module.imports.get(name) ?? "");
  const word = FINDER_BY.exec(name)?.[2] ?? (isMethodOfBy ? name : /^By([A-Z]\w+)$/.exec(name)?.[1]);
  const using = word === undefined ? undefined : strategyNamed(word);
  return using && items[0] ? [{ value: items[0], using, spelling: { kind: "name", expr: callee } }] : [];
}

/** Reads entries whose key is the strategy: `@AndroidFindBy(id = …)`, `find_element(id: …)` or `{ xpath: … }`. */
function readByKey(group: Group, isForClient: boolean): Pair[] {
  const hasOneEntry = group.kind === "table" && group.items.length === 1;
  return group.items.flatMap((value) => {
    const key = value.key?.name ?? "";
    const using = /^\w[\w ]*$/.test(key) && !/^(android|chain)$/i.test(key) ? strategyNamed(key) : undefined;
    if (!using) return [];
    const isUnambiguous = !EVERYDAY_WORD.test(key) && !/name$|link_?text/i.test(key);
    // Ruby's page objects keep a locator as `{ id: "pay" }`.
    const isRubyId = key === "id" && hasOneEntry && languageOf(group).family === "ruby";
    return isForClient || isUnambiguous || isRubyId ? [{ value, using, spelling: { kind: "key", expr: value } }] : [];
  });
}

const wordOf = (expr: Expr) => expr.kind === "text" ? expr.value : expr.kind === "name" ? expr.name : "";
const namesStrategy = (expr: Expr) => /^[\w -]+$/.test(wordOf(expr)) && strategyNamed(wordOf(expr)) !== undefined;

/** Reads two entries of one table or call: `{ by: "id", value: … }` or `find_element(by=By.ID, value=…)`. */
function readBySiblingKeys({ items }: Group, isForClient: boolean): Pair[] {
  const strategy = items.find((item) =>
    STRATEGY_KEY.test(item.key?.name ?? "") && (isForClient || namesStrategy(item))
  );
  const values = items.filter((item) => item !== strategy && VALUE_KEY.test(item.key?.name ?? ""));
  const value = values.find(({ key }) => USUAL_VALUE_KEY.test(key!.name)) ?? values[0];
  return strategy && value ? [{ strategy, value }] : [];
}

/** True when two neighbouring items are a strategy and a value, in a group that no client is known to get. */
function looksLikePair(strategy: Expr, value: Expr, group: Group): boolean {
  if (!namesStrategy(strategy)) return false;
  if (strategy.kind === "name") return true;
  // `["id", "xpath"]` is a list of strategies.
  if (namesStrategy(value)) return false;
  const word = wordOf(strategy);
  const isTuple = isListLike(group) && group.items.length === 2 && !/^[[{]/.test(sourceOf(group).text[group.at]);
  return word === "id" ? isTuple : !EVERYDAY_WORD.test(word) && !/^\w+name$/i.test(word);
}

/** Reads a strategy that is followed by its value, in a tuple or among a call's arguments: `(By.ID, …)`. */
function readByPosition(group: Group, isForClient: boolean): Pair[] {
  return group.items.flatMap((strategy, i) => {
    const value = group.items[i + 1];
    if (!value || strategy.key || (value.key && !VALUE_KEY.test(value.key.name))) return [];
    return (isForClient ? i === 0 : looksLikePair(strategy, value, group)) ? [{ strategy, value }] : [];
  });
}

/** Returns the pairs of the first form that the group has. */
export function readPairs(group: Group, isForClient: boolean): Pair[] {
  if (group.kind !== "call" && group.kind !== "list" && group.kind !== "table") return [];
  if (group.kind === "call") {
    const clientFinds = languageOf(group).clientFinds?.(group) ?? [];
    if (clientFinds.length > 0) {
      return clientFinds.map((find) => "using" in find ? { ...find, spelling: { kind: "fixed" } } : find);
    }
    const byMethodName = readByMethodName(group);
    if (byMethodName.length > 0) return byMethodName;
    isForClient = FINDER.test(group.callee.name) || isAnnotation(group) || (isForClient && isListLike(group));
  }
  const bySiblingKeys = readBySiblingKeys(group, isForClient);
  if (bySiblingKeys.length > 0) return bySiblingKeys;
  const byKey = readByKey(group, isForClient);
  return byKey.length > 0 ? byKey : readByPosition(group, isForClient);
}
