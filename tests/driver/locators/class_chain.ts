// The `-ios class chain` language.
import { descendants } from "../tree.ts";
import { compilePredicate } from "./predicate.ts";
import { Scanner } from "./scanner.ts";

function parseFilters(scanner) {
  const filters = [];
  for (let filter; (filter = scanner.take(/\[([`$])((?:\1\1|(?!\1).)+)\1\]/s));) {
    const [, delimiter, body] = filter;
    const test = compilePredicate(body.split(delimiter + delimiter).join(delimiter));
    filters.push(delimiter === "`" ? test : (node) => descendants(node).some(test));
  }
  return filters;
}

/** Returns the descendants of `scope` that the chain selects. Throws on a malformed chain. */
export function selectClassChain(scope, chain) {
  const scanner = new Scanner(chain);
  const all = descendants(scope);
  let found = [scope];
  do {
    const [, deep, type] = scanner.expect(/(\*\*\/)?(\*|XCUIElementType[A-Za-z]+)/);
    const filters = parseFilters(scanner);
    const reached = new Set(found.flatMap((node) => deep ? descendants(node) : node.children));
    const anyType = type === "*" || type === "XCUIElementTypeAny";
    found = all.filter((node) =>
      reached.has(node) && (anyType || node.tag === type) && filters.every((test) => test(node))
    );

    // A position counts within the step's whole result, not within each parent.
    const position = Number(scanner.take(/\[(-?[1-9]\d*)\]/)?.[1]);
    if (position) found = [found.at(position > 0 ? position - 1 : position)].filter(Boolean);
  } while (scanner.take(/\//));
  scanner.expect(/$/);
  return found;
}
