// The forms in which clients, and teams after them, put a strategy and a value together.
import type { Using } from "../../core/locator.ts";
import { strategyNamed } from "../../locator/syntax/clients.ts";
import { type Call, type Expr, type Group, languageOf, type SelectorRules } from "../code/model.ts";
import type { Spelling } from "./find.ts";
import { isListLike } from "./flow.ts";

export type Pair =
  & { value: Expr; isMany?: boolean; hasCommonName?: boolean }
  & ({ using: Using; spelling: Spelling } | { strategy: Expr } | { selector: SelectorRules });

const FINDER = /^find_?element(s?)$/i;
const FINDER_BY = /^(?:find_?|wait_?for_?)?element(s?)_?by_?(\w+)$/i;
/** Selenium's expected conditions that take a locator. */
const WAIT = /element(s?)_?(located|to_?be_?clickable|is_?visible|exists)|^number_?of_?element(s)/i;
const ANNOTATION = /^(Android|iOS\w*|Windows)?(Finds?)?By(Android\w*|IOS\w*|Windows\w*|Selendroid)?$/;
const STRATEGY_KEY = /^(by|how|using|strategy|method)$|(type|strategy|by|method)$/i;
const VALUE_KEY = /value|selector|locator|^using$|element|path$|query|expression/i;

/** These words name many things besides a strategy. */
const isEverydayWord = (word: string) =>
  /^(id|name|class|css|chain|android|identifier|predicate|accessibility)$/i.test(word);

/** Undefined when the call does not hand a locator to a client. */
export function finderOf({ callee: { name } }: Call): { isMany: boolean } | undefined {
  const found = FINDER.exec(name) ?? FINDER_BY.exec(name) ?? WAIT.exec(name);
  return found ? { isMany: Boolean(found[1] || found[3]) } : undefined;
}

export const isAnnotation = (call: Call): boolean => call.annotates !== undefined && ANNOTATION.test(call.callee.name);

/** `By.id(…)`, `findElementById(…)` and their like. */
function byName({ callee, items, scope }: Call): Pair[] {
  const { name, of } = callee;
  const isFactory = of
    ? of.kind === "name" && /^(\w*By|by)$/.test(of.name)
    : /By\b/.test(scope.module.imports.get(name) ?? "");
  const word = FINDER_BY.exec(name)?.[2] ?? (isFactory ? name : /^By([A-Z]\w+)$/.exec(name)?.[1]);
  const using = word === undefined ? undefined : strategyNamed(word);
  return using && items[0] ? [{ value: items[0], using, spelling: { kind: "name", expr: callee } }] : [];
}

/** `@AndroidFindBy(id = …)`, `find_element(id: …)` or `{ xpath: … }`. */
function byKey(group: Group, isSure: boolean): Pair[] {
  const isAlone = group.kind === "table" && group.items.length === 1;
  return group.items.flatMap((value) => {
    const name = value.key?.name ?? "";
    const using = /^\w[\w ]*$/.test(name) && !/^(android|chain)$/i.test(name) ? strategyNamed(name) : undefined;
    if (!using) return [];
    const isTelling = !isEverydayWord(name) && !/name$|link_?text/i.test(name);
    const isRubyId = name === "id" && isAlone && languageOf(group).family === "ruby";
    return isSure || isTelling || isRubyId ? [{ value, using, spelling: { kind: "key", expr: value } }] : [];
  });
}

const wordOf = (expr: Expr) => expr.kind === "text" ? expr.value : expr.kind === "name" ? expr.name : "";
const namesAStrategy = (expr: Expr) => /^[\w -]+$/.test(wordOf(expr)) && strategyNamed(wordOf(expr)) !== undefined;

/** `{ by: "id", value: … }` or `find_element(by=By.ID, value=…)`. */
function bySiblingKey({ items }: Group, isSure: boolean): Pair[] {
  const strategy = items.find((item) => STRATEGY_KEY.test(item.key?.name ?? "") && (isSure || namesAStrategy(item)));
  const others = items.filter((item) => item !== strategy && VALUE_KEY.test(item.key?.name ?? ""));
  const value = others.find(({ key }) => /^(value|selector|locator|using)$/i.test(key!.name)) ?? others[0];
  return strategy && value ? [{ strategy, value }] : [];
}

/** `(By.ID, …)`, in a pair or among a call's arguments. */
function byPosition(group: Group, isSure: boolean): Pair[] {
  const { items } = group;
  return items.flatMap((strategy, i) => {
    const value = items[i + 1];
    if (!value || strategy.key || (value.key && !VALUE_KEY.test(value.key.name))) return [];
    if (isSure) return i === 0 ? [{ strategy, value }] : [];
    if (!namesAStrategy(strategy) || (strategy.kind === "text" && namesAStrategy(value))) return [];
    if (strategy.kind === "name") return [{ strategy, value }];
    const word = wordOf(strategy);
    const isPair = isListLike(group) && items.length === 2 && !/^[[{]/.test(group.scope.module.source.text[group.at]);
    return !isEverydayWord(word) && !/^\w+name$/i.test(word) || (word === "id" && isPair) ? [{ strategy, value }] : [];
  });
}

/** `isSure` when the group is known to be given to a client, so that any strategy's name is meant as one. */
export function pairsIn(group: Group, isSure: boolean): Pair[] {
  if (group.kind !== "call" && group.kind !== "list" && group.kind !== "table") return [];
  if (group.kind === "call") {
    const own = languageOf(group).clientFinds?.(group) ?? [];
    if (own.length > 0) return own.map((find) => "using" in find ? { ...find, spelling: { kind: "fixed" } } : find);
    const named = byName(group);
    if (named.length > 0) return named;
    isSure = FINDER.test(group.callee.name) || isAnnotation(group) || (isSure && isListLike(group));
  }
  const beside = bySiblingKey(group, isSure);
  if (beside.length > 0) return beside;
  const keyed = byKey(group, isSure);
  return keyed.length > 0 ? keyed : byPosition(group, isSure);
}
