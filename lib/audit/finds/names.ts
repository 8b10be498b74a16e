// Name resolution: finds the values that are assigned to a name, in its own file or elsewhere in the suite.
//
// Input: one use of a name. Output: the expressions assigned to it, or none when the name is in doubt.
// Steps: search the enclosing functions, classes (with their parent classes) and file. Then search the other files of
// the same language family, and prefer the file that the import names, or else the nearest one.
// Example: after `from pages.cart import PAY`, the name `PAY` is the one in pages/cart.py, not the one in
// pages/home.py.
import { cached } from "../../core/collections.ts";
import { loose } from "../../core/text.ts";
import {
  classOf,
  type Expr,
  type Guard,
  languageOf,
  type Module,
  type Name,
  type Scope,
  sourceOf,
} from "../code/model.ts";
import { isEnvironment, isLibraryMethod } from "./library_calls.ts";

interface Definition {
  name: string;
  /** Absent for an entry of a table. */
  scope?: Scope;
  values: Expr[];
}

/** A name with more definitions than this is not looked up across files. */
const MAX_DEFINITIONS = 100;
/** One word of a file's path that the import mentions outweighs any number of shared folders. */
const IMPORTED_WORD_SCORE = 1000;

/** True when all code under `guard` is also under `outer`. */
function isUnder(guard: Guard | undefined, outer: Guard | undefined): boolean {
  return guard === outer || (guard !== undefined && isUnder(guard.outer, outer));
}

/**
 * The values that a local variable may hold at a use: the last that is surely assigned, and the conditional ones
 * since.
 */
function selectValuesAt(use: Expr, values: Expr[]): Expr[] {
  const earlier = values.filter(({ at, end, loopStart = Infinity }) =>
    end <= use.at || (loopStart <= use.at && use.at < at)
  );
  return earlier.slice(Math.max(0, earlier.findLastIndex(({ guard }) => isUnder(use.guard, guard))));
}

/** Counts the leading folders that two paths share. A path is infinitely near to itself. */
function countSharedFolders(a: string, b: string): number {
  const folders = b.split("/");
  const firstDifference = a.split("/").findIndex((folder, i) => folder !== folders[i]);
  return firstDifference < 0 ? Infinity : firstDifference;
}

/** Among definitions of one name, keeps those whose path best fits the import in `from`, or else lies nearest to it. */
function keepNearest<T>(candidates: T[], moduleOf: (candidate: T) => Module, name: string, from: Module): T[] {
  if (candidates.length < 2) return candidates;
  const importWords = new Set(from.imports.get(name)?.match(/[\w-]+/g));
  const scores = candidates.map((candidate) => {
    const { path } = moduleOf(candidate).source;
    const mentioned = path.split(/[/.]/).slice(0, -1).filter((word) => importWords.has(word)).length;
    return mentioned * IMPORTED_WORD_SCORE + countSharedFolders(path, from.source.path);
  });
  const best = scores.reduce((a, b) => Math.max(a, b));
  return candidates.filter((_, i) => scores[i] === best);
}

/**
 * False when a name cannot come from another file. It can if it is imported, if the file has a wildcard import or no
 * imports at all (as in Ruby), if it looks like a constant, or in Java and Kotlin, where a package shares its names.
 */
function mayComeFromOtherFile({ name, scope: { module: { imports, language } } }: Name): boolean {
  return imports.has(name) || imports.has("*") || imports.size === 0 || /^[A-Z$]/.test(name) ||
    language.family === "jvm";
}

export class Names {
  readonly #definitions = new Map<string, Definition[]>();
  /** The scopes of classes and files. */
  readonly #scopesByName: Map<string, Scope[]>;
  readonly #ancestors = new Map<Scope, Scope[]>();

  constructor(modules: Module[]) {
    const scopes = modules.flatMap(({ scopes }) => scopes);
    // The file login.page.ts is indexed as "loginpage".
    this.#scopesByName = Map.groupBy(scopes, ({ name }) => loose(name.replace(/\.(?=\w+$)/, "")));
    for (const scope of scopes) for (const [name, values] of scope.bindings) this.#define({ name, scope, values });
    for (const { kind, items } of modules.flatMap(({ groups }) => groups)) {
      for (const item of kind === "table" ? items : []) {
        if (item.key) this.#define({ name: item.key.name, values: [item] });
      }
    }
  }

  #define(definition: Definition): void {
    if (definition.values.length > 0) cached(this.#definitions, loose(definition.name), () => []).push(definition);
  }

  /** The definitions of a name, in all the files whose names the language of `use` can refer to. */
  #findDefinitions(name: string, use: Expr): Definition[] {
    const { family, hasLooseNames } = languageOf(use);
    const all = this.#definitions.get(loose(name)) ?? [];
    return (all.length > MAX_DEFINITIONS ? [] : all).filter(({ name: defined, values: [value] }) =>
      hasLooseNames || (defined === name && [family, "data"].includes(languageOf(value).family))
    );
  }

  /** The classes, or else the files, that a name such as `LoginPage` or `login_page` suggests. */
  #findScopesNamedLike(name: string, from: Module): Scope[] {
    const scopes = (this.#scopesByName.get(loose(name)) ?? [])
      .filter(({ module }) => from.language.hasLooseNames || module.language.family === from.language.family);
    const classes = scopes.filter(({ kind }) => kind === "class");
    return keepNearest(classes.length > 0 ? classes : scopes, ({ module }) => module, name, from);
  }

  /** The scope itself, then its parent classes. */
  #ancestorsOf(scope: Scope): Scope[] {
    if (!this.#ancestors.has(scope)) {
      // A class may inherit from a class of its own name, so a result with no parents is stored first.
      this.#ancestors.set(scope, [scope]);
      const parents = scope.bases.flatMap((base) => this.#findScopesNamedLike(base, scope.module));
      this.#ancestors.set(scope, [...new Set([scope, ...parents.flatMap((parent) => this.#ancestorsOf(parent))])]);
    }
    return this.#ancestors.get(scope)!;
  }

  /** The values of a name in a scope or its parent classes. Undefined when none of them declares the name. */
  memberOf(scope: Scope, name: string, onlyInherited = false): Expr[] | undefined {
    const { hasLooseNames } = scope.module.language;
    for (const { bindings } of this.#ancestorsOf(scope).slice(onlyInherited ? 1 : 0)) {
      const values = bindings.get(name) ??
        (hasLooseNames ? [...bindings].find(([defined]) => loose(defined) === loose(name))?.[1] : undefined);
      if (values) return values;
    }
  }

  /** Looks up `this.name`. If the class does not define it, its subclasses may. */
  lookUpOnSelf(name: string, use: Expr, onlyInherited: boolean): Expr[] {
    const scope = classOf(use.scope);
    const values = this.memberOf(scope, name, onlyInherited) ?? [];
    if (values.length > 0 || use.kind !== "name") return values;
    if (scope.kind !== "class") return this.#findOnlyDefinition(name, use);
    return this.#findDefinitions(name, use)
      .filter((definition) => definition.scope && this.#ancestorsOf(definition.scope).includes(scope))
      .flatMap(({ values }) => values);
  }

  /** Looks up a name that has no object before it. */
  lookUp(use: Name): Expr[] {
    for (let scope: Scope | undefined = use.scope; scope; scope = scope.outer) {
      const values = this.memberOf(scope, use.name);
      // In `import { PAY as BUY }`, the name PAY is itself a value of the file, and must not resolve to itself.
      if (!values || values.includes(use)) continue;
      const runsInOrder = scope.kind === "function" || (scope === use.scope && scope.kind === "file");
      const current = runsInOrder && values[0]?.kind !== "function" ? selectValuesAt(use, values) : values;
      if (current.length > 0 || values.length === 0) return current;
    }
    if (!mayComeFromOtherFile(use)) return [];
    const { module } = use.scope;
    const declared = this.#findDefinitions(use.name, use).filter(({ scope, values: [value] }) =>
      module.language.hasLooseNames || (scope && languageOf(value).family !== "data" && scope.module !== module)
    );
    return keepNearest(declared, ({ values }) => values[0].scope.module, use.name, module)
      .flatMap(({ values }) => values);
  }

  /**
   * Guesses the member `name` of an object whose value is unknown. For `loginPage.submit`, it tries the class
   * `LoginPage`, and then the suite's only definition of `submit`.
   */
  guessMember(object: Expr, name: string, use: Expr): Expr[] {
    const { module } = use.scope;
    if (object.kind === "name") {
      if (isEnvironment(object.name)) return [];
      const members = this.#findScopesNamedLike(object.name, module).flatMap((scope) =>
        this.memberOf(scope, name) ?? []
      );
      // A capitalised name is a library's class, such as `System`, unless it is imported by a relative path.
      const isLibraryClass = /^[A-Z][a-z]/.test(object.name) && !/["']\./.test(module.imports.get(object.name) ?? "");
      if (members.length > 0 || (isLibraryClass && !module.language.hasLooseNames)) return members;
    }
    return use.kind === "name" && isLibraryMethod(name) ? [] : this.#findOnlyDefinition(name, use);
  }

  /**
   * Returns the values of a name that the suite defines once. Several definitions count as one if each is in its own
   * data file (one for each platform, say), or if all are functions with the same parameters.
   */
  #findOnlyDefinition(name: string, use: Expr): Expr[] {
    const definitions = this.#findDefinitions(name, use);
    const values = definitions.flatMap(({ values }) => values);
    const isOnePerDataFile = new Set(values.map(sourceOf)).size === values.length &&
      values.every((value) => languageOf(value).family === "data");
    const signatures = values.map((value) =>
      value.kind === "function" && value.parameters.map(({ name }) => name).join()
    );
    const haveSameParameters = signatures.every((signature) => signature && signature === signatures[0]);
    return definitions.length === 1 || isOnePerDataFile || haveSameParameters ? values : [];
  }
}
