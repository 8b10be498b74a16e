// A locator as the test code holds it.
import type { Locator } from "../../core/locator.ts";
import type { PlatformName } from "../../locator/syntax/platform_signs.ts";
import type { Expr, Group, Name, SelectorRules, Text } from "../code/model.ts";
import type { Piece } from "./strings.ts";

/** Where the code says which strategy it means. */
export type Spelling =
  /** `By.ID`, `By.id(…)` or `findElementById(…)`. */
  | { kind: "name"; expr: Name }
  /** `"id"` or `:id`. */
  | { kind: "text"; expr: Text }
  /** `id = …` in an annotation or a hash; `expr` is the value. */
  | { kind: "key"; expr: Expr }
  /** In the string itself, as in `~pay`. */
  | { kind: "selector"; rules: SelectorRules }
  /** Somewhere that serves other locators too, or that we cannot see. */
  | { kind: "fixed" };

/** How a client is asked to find it. */
export interface Use {
  isMany: boolean;
  /** The search starts at an element. */
  isScoped: boolean;
}

/** One way in which a string reaches a client. */
export interface Find {
  /** When `isDynamic`, the value shows what is filled in between braces. */
  locator: Locator;
  isDynamic: boolean;
  pieces: Piece[];
  spelling: Spelling;
  /** Where strategy and value meet. Absent for a string that is known only by its shape. */
  site?: Group;
  use?: Use;
}

/** Every find of one locator from one literal: what the audit gives a status. */
export interface SuiteLocator {
  locator: Locator;
  isDynamic: boolean;
  /** The literal that is most its own. */
  home: Expr;
  finds: Find[];
  platform?: PlatformName;
  /** The others of its list, of which one may be enough. */
  fallbacks: SuiteLocator[];
}

export const isArgument = ({ via }: { via: Expr[] }): boolean => via.some(({ kind }) => kind === "parameter");
