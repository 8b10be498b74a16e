import { Scanner } from "../shared/scanner.ts";
import { parseScrollable, SCROLLABLE_START } from "./scrollable.ts";
import { parseSelector, type Selector } from "./selector.ts";

/** Parses a query into its selectors, which are separated by `;`. */
export function parseSelectors(query: string): Selector[] {
  const input = new Scanner(query);
  const selectors: Selector[] = [];
  do {
    selectors.push(input.take(SCROLLABLE_START) ? parseScrollable(input) : parseSelector(input));
  } while (input.take(";") && !input.atEnd());
  if (!input.atEnd()) throw input.expected("`.method(…)` or the end");
  return selectors;
}
