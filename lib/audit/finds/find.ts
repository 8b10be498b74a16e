// The types that describe a locator as the test code holds it.
import type { Locator } from "../../core/locator.ts";
import type { PlatformName } from "../../locator/syntax/platform_signs.ts";
import type { Expr, Group, Name, SelectorRules, Text } from "../code/model.ts";
import type { Piece } from "./pieces.ts";

/** How the code names the strategy. A patch that changes the strategy edits this place. */
export type Spelling =
  /** By a name, as in `By.ID`, `By.id(…)` or `findElementById(…)`. */
  | { kind: "name"; expr: Name }
  /** By a literal, as in `"id"` or `:id`. */
  | { kind: "text"; expr: Text }
  /** By a key, as in `id = "pay"` in an annotation or a hash. `expr` is the entry's value. */
  | { kind: "key"; expr: Expr }
  /** In the string itself, as in `~pay`. */
  | { kind: "selector"; rules: SelectorRules }
  /** In a place that a patch cannot change: a helper or a constant that other locators use too, or a library. */
  | { kind: "fixed" };

/** How a client is asked to search for the locator. */
export interface Use {
  /** True when the caller expects several matches, as with `find_elements`. */
  isMany: boolean;
  /** True when the search starts at an element, and not at the root of the screen. */
  isScoped: boolean;
}

/** One path by which a string reaches a client. */
export interface Find {
  /** When `isDynamic` is true, the value shows each unknown part in braces, as in `shop:id/{name}`. */
  locator: Locator;
  isDynamic: boolean;
  pieces: Piece[];
  spelling: Spelling;
  /** The call, pair or table that puts strategy and value together. Absent for a string recognised by its shape. */
  site?: Group;
  /** Absent when no call to a client is seen to use the locator. */
  use?: Use;
}

/** All the finds that get the same locator from the same literal. The audit gives this one status and one row. */
export interface SuiteLocator {
  locator: Locator;
  isDynamic: boolean;
  /** The literal at which the locator is reported. See `pickOwnLiteral`. */
  ownLiteral: Expr;
  finds: Find[];
  platform?: PlatformName;
  /** The locators of the same fallback list, this one included. It may be enough that one of them matches. */
  fallbacks: SuiteLocator[];
}

/** True for a value that was passed to a helper function as an argument. */
export const isArgument = ({ via }: { via: Expr[] }): boolean => via.some(({ kind }) => kind === "parameter");

/**
 * Picks the literal that is most specific to a find: the argument that a caller gave a helper, or else the last piece
 * with a letter or a digit. For `tap("pay")`, whose helper adds "shop:id/", that is "pay".
 * A dynamic locator is reported where its template starts.
 */
export function pickOwnLiteral({ pieces, isDynamic, site }: Find): Expr {
  const worded = pieces.filter(({ text }) => /[\p{L}\d]/u.test(text ?? ""));
  if (isDynamic) return worded[0]?.expr ?? site ?? pieces[0].expr;
  return (worded.findLast((piece) => isArgument(piece) && !piece.isPartOfLiteral) ?? worded.at(-1) ?? pieces[0]).expr;
}
