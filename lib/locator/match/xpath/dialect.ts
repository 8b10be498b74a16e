import type { XPathDialect } from "../../../platform/locator_rules.ts";
import type { Screen } from "../../../screen/screen.ts";

/**
 * The driver's XPath dialect under the session's settings. It is made for one query, because Android's engine sees only
 * the attributes that the query spells with `@`.
 */
export interface Dialect extends XPathDialect {
  hasAttribute(name: string): boolean;
}

export function resolveDialect(query: string, { platform, setup }: Screen): Dialect {
  const { xpath } = platform.locators;
  const hasAttribute = (name: string) => xpath.hasAttribute?.(name, query) ?? true;
  return { ...xpath, ...xpath.underSettings?.(setup.settings), hasAttribute };
}
