import type { XPathDialect } from "../../../platform/locator_rules.ts";
import type { Screen } from "../../../screen/screen.ts";

/** The driver's dialect, for one query in one session. */
export interface Dialect extends XPathDialect {
  hasAttribute(name: string): boolean;
}

export function dialectFor(query: string, { platform, setup }: Screen): Dialect {
  const { xpath } = platform.locators;
  const hasAttribute = (name: string) => xpath.hasAttribute?.(name, query) ?? true;
  return { ...xpath, ...xpath.underSettings?.(setup.settings), hasAttribute };
}
