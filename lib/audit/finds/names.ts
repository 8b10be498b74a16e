// What a name stands for, within its file and across the suite. Where that is in doubt, it stands for nothing.
import { cached } from "../../core/collections.ts";
import { loose } from "../../core/text.ts";
import { type Expr, type Guard, languageOf, type Module, type Name, type Scope, sourceOf } from "../code/model.ts";

interface Definition {
  name: string;
  /** Absent for an entry of a table. */
  scope?: Scope;
  values: Expr[];
}

/** A name that is defined more often than this tells nothing. */
const MAX_DEFINITIONS = 100;

function isUnder(guard: Guard | undefined, outer: Guard | undefined): boolean {
  return guard === outer || (guard !== undefined && isUnder(guard.outer, outer));
}

/** The values that a local variable may hold where it is used: the last one given, and any in a branch since. */
function valuesAt(use: Expr, values: Expr[]): Expr[] {
  const earlier = values.filter(({ at, end, loopStart = Infinity }) =>
    end <= use.at || (loopStart <= use.at && use.at < at)
  );
  return earlier.slice(Math.max(0, earlier.findLastIndex(({ guard }) => isUnder(use.guard, guard))));
}

function sharedFolders(a: string, b: string): number {
  const folders = b.split("/");
  const differs = a.split("/").findIndex((folder, i) => folder !== folders[i]);
  return differs < 0 ? Infinity : differs;
}

/** Of several with one name, those that the file's import spells out best, or else that lie nearest. */
function nearest<T>(candidates: T[], moduleOf: (candidate: T) => Module, name: string, from: Module): T[] {
  if (candidates.length < 2) return candidates;
  const words = new Set(from.imports.get(name)?.match(/[\w-]+/g));
  const scores = candidates.map((candidate) => {
    const { path } = moduleOf(candidate).source;
    const spelled = path.split(/[/.]/).slice(0, -1).filter((word) => words.has(word)).length;
    return spelled * 1000 + sharedFolders(path, from.source.path);
  });
  const best = scores.reduce((a, b) => Math.max(a, b));
  return candidates.filter((_, i) => scores[i] === best);
}

export class Names {
  readonly #definitions = new Map<string, Definition[]>();
  readonly #scopesByName: Map<string, Scope[]>;
  readonly #ancestry = new Map<Scope, Scope[]>();

  constructor(modules: Module[]) {
    const scopes = modules.flatMap(({ scopes }) => scopes);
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

  #visible(name: string, use: Expr): Definition[] {
    const { family, hasLooseNames } = languageOf(use);
    const all = this.#definitions.get(loose(name)) ?? [];
    return (all.length > MAX_DEFINITIONS ? [] : all).filter(({ name: own, values: [value] }) =>
      hasLooseNames || (own === name && [family, "data"].includes(languageOf(value).family))
    );
  }

  /** The classes, or else the files, that a name such as `LoginPage` or `login_page` suggests. */
  classesNamedLike(name: string, from: Module): Scope[] {
    const like = (this.#scopesByName.get(loose(name)) ?? [])
      .filter(({ module }) => from.language.hasLooseNames || module.language.family === from.language.family);
    const classes = like.filter(({ kind }) => kind === "class");
    return nearest(classes.length > 0 ? classes : like, ({ module }) => module, name, from);
  }

  /** The scope itself, then its parent classes. */
  ancestryOf(scope: Scope): Scope[] {
    if (!this.#ancestry.has(scope)) {
      // Set first, since a class may inherit from its own name.
      this.#ancestry.set(scope, [scope]);
      const parents = scope.bases.flatMap((base) => this.classesNamedLike(base, scope.module));
      this.#ancestry.set(scope, [...new Set([scope, ...parents.flatMap((parent) => this.ancestryOf(parent))])]);
    }
    return this.#ancestry.get(scope)!;
  }

  memberOf(scope: Scope, name: string, skipsOwn = false): Expr[] | undefined {
    const { hasLooseNames } = scope.module.language;
    for (const { bindings } of this.ancestryOf(scope).slice(Number(skipsOwn))) {
      const values = bindings.get(name) ??
        (hasLooseNames ? [...bindings].find(([own]) => loose(own) === loose(name))?.[1] : undefined);
      if (values) return values;
    }
  }

  /** What the classes that inherit from this one define. */
  inSubclasses(scope: Scope, use: Name): Expr[] {
    return this.#visible(use.name, use).filter((each) => each.scope && this.ancestryOf(each.scope).includes(scope))
      .flatMap(({ values }) => values);
  }

  /** For a name with no owner before it. */
  lookUp(use: Name): Expr[] {
    for (let scope: Scope | undefined = use.scope; scope; scope = scope.outer) {
      const values = this.memberOf(scope, use.name);
      // An alias is a name too, and does not stand for itself.
      if (!values || values.includes(use)) continue;
      const isInOrder = scope.kind === "function" || (scope === use.scope && scope.kind === "file");
      const held = isInOrder && values[0]?.kind !== "routine" ? valuesAt(use, values) : values;
      if (held.length > 0 || values.length === 0) return held;
    }
    const { module } = use.scope;
    const isNamed = module.imports.has(use.name);
    const isShared = isNamed || module.imports.has("*") || module.imports.size === 0 || /^[A-Z$]/.test(use.name) ||
      module.language.family === "jvm";
    if (!isShared) return [];
    const declared = this.#visible(use.name, use).filter(({ scope, values: [value] }) =>
      module.language.hasLooseNames || (scope && languageOf(value).family !== "data" && scope.module !== module)
    );
    return nearest(declared, ({ values }) => values[0].scope.module, use.name, module).flatMap(({ values }) => values);
  }

  /** For a member of something unknown: the one definition of that name, or one in each data file. */
  anywhere(name: string, use: Expr): Expr[] {
    const found = this.#visible(name, use);
    const values = found.flatMap(({ values }) => values);
    const isOnePerFile = new Set(values.map(sourceOf)).size === values.length &&
      values.every((value) => languageOf(value).family === "data");
    const signatures = values.map((value) =>
      value.kind === "routine" && value.parameters.map(({ name }) => name).join()
    );
    const areCopies = signatures.every((signature) => signature && signature === signatures[0]);
    return found.length === 1 || isOnePerFile || areCopies ? values : [];
  }
}
