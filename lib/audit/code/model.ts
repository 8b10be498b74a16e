// Test code in the same terms for every language: only what it takes to follow a string to the find that uses it.
import type { Locator, Using } from "../../core/locator.ts";
import type { Edit, Span } from "../../locator/match/shared/parsed_query.ts";
import type { SourceFile } from "../source.ts";

/** The condition under which a part of the code runs. */
export interface Guard {
  test: Expr;
  holds: boolean;
  outer?: Guard;
}

export interface Key extends Span {
  name: string;
}

interface Placed extends Span {
  scope: Scope;
  guard?: Guard;
  /** The call, list, table, join, choice or comparison that it is an item of. */
  parent?: Group;
  /** As an entry of a table, or a named argument. */
  key?: Key;
  /** The variable that it is assigned to. */
  label?: string;
  /** As in `find(*locator)`. */
  isSpread?: boolean;
}

/** A literal, or the fixed part of one. Its span leaves out the quotes. */
export interface Text extends Placed {
  kind: "text";
  value: string;
  /** All that opens the literal, such as `r'`. */
  quote: string;
  /** With the quotes. Absent for a part of a literal. */
  whole?: Span;
}

/** A variable, or with `of` a member. The span is that of the last name. */
export interface Name extends Placed {
  kind: "name";
  name: string;
  of?: Expr;
}

export interface Call extends Placed {
  kind: "call";
  callee: Name;
  items: Expr[];
  /** For an annotation, the type of what it annotates. */
  annotates?: string;
}

/** A `comparison` is true when its first item equals one of the others. */
export interface Collection extends Placed {
  kind: "list" | "table" | "join" | "choice" | "comparison";
  items: Expr[];
}

/** `of[at]`. With no `by`, any item, as a loop's variable is. */
export interface Item extends Placed {
  kind: "item";
  of: Expr;
  by?: Expr | number;
}

export interface FunctionDef extends Placed {
  kind: "routine";
  parameters: Parameter[];
  returns: Expr[];
}

export interface Parameter extends Placed {
  kind: "parameter";
  name: string;
  func: FunctionDef;
  /** It gathers the remaining arguments. */
  isRest: boolean;
  byDefault?: Expr;
}

/** A class, an object or a file, as something that has members. */
export interface ClassDef extends Placed {
  kind: "holder";
  members: Scope;
}

export type Group = Call | Collection;
export type Expr = Text | Name | Group | Item | FunctionDef | Parameter | ClassDef | Placed & { kind: "unknown" };

/** The name under which a class keeps its constructors. */
export const CONSTRUCTOR = "<new>";
/** Every language's name for the object itself. */
export const SELF = "<self>";
export const SUPER = "<super>";

export interface Scope {
  kind: "file" | "class" | "routine";
  name: string;
  module: Module;
  outer?: Scope;
  /** Every value that each name is given, in the order written. */
  bindings: Map<string, Expr[]>;
  /** The names of a class's parents. */
  bases: string[];
  func?: FunctionDef;
}

export interface Module {
  source: SourceFile;
  language: Language;
  /** The file's own scope comes first. */
  scopes: Scope[];
  texts: Text[];
  names: Name[];
  groups: Group[];
  /** Each name that an import brings in, and the import's words. */
  imports: Map<string, string>;
  /** Where the first syntax error is. */
  errorAt?: number;
}

/** How a client reads one string that holds both strategy and value. */
export interface SelectorRules {
  read(selector: string): Locator | undefined;
  write(locator: Locator): string | undefined;
}

/** A find in a form that only one language has. */
export type ClientFind = { value: Expr; isMany?: boolean } & ({ using: Using } | { selector: SelectorRules });

export interface Language {
  endings: string[];
  /** Files of one family can use each other's names. Any family can use those of `data`. */
  family: string;
  /** Names are compared without case, spaces and underscores. */
  hasLooseNames?: boolean;
  read(source: SourceFile): Module | Promise<Module>;
  clientFinds?(call: Call): ClientFind[];
  /** For strings that are known by their prefix alone. */
  selector?: SelectorRules;
  /** The edit that makes a literal hold this value, or undefined when it cannot. */
  write(value: string, literal: Text): Edit | undefined;
  /** The edits that make a client's name for one strategy, such as `By.ID`, stand for another. */
  respell?(name: Name, using: Using): Edit[] | undefined;
  /** The name of an annotation's or a hash's key for a strategy. */
  keyFor?(using: Using, group: Group): string | undefined;
}

export const sourceOf = ({ scope }: Expr): SourceFile => scope.module.source;
export const languageOf = ({ scope }: Expr): Language => scope.module.language;
export const writtenAs = (expr: Expr): string => sourceOf(expr).text.slice(expr.at, expr.end);

/** The nearest class, or else the file. */
export function classOf(scope: Scope): Scope {
  return scope.kind === "routine" ? classOf(scope.outer!) : scope;
}
