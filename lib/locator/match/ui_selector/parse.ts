import { Scanner } from "../shared/scanner.ts";
import { scrollable, SCROLLABLE_START } from "./scrollable.ts";
import { type Selector, selector } from "./selector.ts";

/** The `;`-separated selectors of a query. */
export function parseSelectors(query: string): Selector[] {
  const input = new Scanner(query);
  const selectors: Selector[] = [];
  do {
    selectors.push(input.take(SCROLLABLE_START) ? scrollable(input) : selector(input));
  } while (input.take(";") && !input.atEnd());
  if (!input.atEnd()) throw input.expected("`.method(…)` or the end");
  return selectors;
}
