// Builds the Module of one file. It tracks the current scope and condition, and records them in each new expression.
import { cached } from "../../core/collections.ts";
import type { Span } from "../../locator/match/shared/parsed_query.ts";
import type { SourceFile } from "../source.ts";
import {
  type Call,
  classOf,
  type Collection,
  type Expr,
  type FunctionDef,
  type Group,
  type Guard,
  type Language,
  type Module,
  type Name,
  type Parameter,
  type Scope,
  SELF,
  type Text,
} from "./model.ts";

/** A part of a literal that is filled in at run time, such as `${name}`. */
export interface Interpolation extends Span {
  expr: Expr;
}

/** How a string literal is written. */
export interface Quoting {
  quote: string;
  /** The span between the quotes. */
  body: Span;
  unescape(body: string, quote: string): string;
  interpolations?: Interpolation[];
}

export class Builder {
  readonly module: Module;
  scope: Scope;
  guard?: Guard;
  /** The offset of the outermost loop around the code being read. */
  loopStart?: number;

  constructor(source: SourceFile, language: Language) {
    this.module = {
      source,
      language,
      scopes: [],
      texts: [],
      names: [],
      groups: [],
      memberAssignments: [],
      imports: new Map(),
    };
    this.scope = this.#newScope("file", source.path.replace(/^.*\/|\.\w+$/g, ""));
  }

  textOf(span?: Span): string {
    return span ? this.module.source.text.slice(span.at, span.end) : "";
  }

  #newScope(kind: Scope["kind"], name: string, bases: string[] = [], func?: FunctionDef): Scope {
    const scope = { kind, name, module: this.module, outer: this.scope, bindings: new Map(), bases, func };
    if (kind !== "function") this.module.scopes.push(scope);
    return scope;
  }

  #inside(scope: Scope, build: () => void): void {
    this.scope = scope;
    build();
    this.scope = scope.outer!;
  }

  unknown({ at, end }: Span): Expr {
    return { kind: "unknown", at, end, scope: this.scope, guard: this.guard };
  }

  null({ at, end }: Span): Expr {
    return { kind: "unknown", at, end, scope: this.scope, guard: this.guard, isNull: true };
  }

  text({ at, end }: Span, value: string, quote = "", whole?: Span): Text {
    const text: Text = { kind: "text", at, end, scope: this.scope, guard: this.guard, value, quote, whole };
    this.module.texts.push(text);
    return text;
  }

  /** Returns a text for a plain literal, and a join of its parts for an interpolated literal. */
  literal(whole: Span, { quote, body, unescape, interpolations = [] }: Quoting): Expr {
    const toText = (span: Span, withQuotes?: Span) =>
      this.text(span, unescape(this.textOf(span).replace(/\r\n?/g, "\n"), quote), quote, withQuotes);
    if (interpolations.length === 0) return toText(body, { at: whole.at, end: whole.end });
    const parts: Expr[] = [];
    let at = body.at;
    for (const interpolation of interpolations) {
      if (interpolation.at > at) parts.push(toText({ at, end: interpolation.at }));
      parts.push(interpolation.expr);
      at = interpolation.end;
    }
    if (body.end > at) parts.push(toText({ at, end: body.end }));
    return this.group("join", whole, parts);
  }

  name(span: Span, of?: Expr, name: string = this.textOf(span)): Name {
    const expr: Name = { kind: "name", at: span.at, end: span.end, scope: this.scope, guard: this.guard, name, of };
    this.module.names.push(expr);
    return expr;
  }

  item({ at, end }: Span, of: Expr, by?: Expr | number): Expr {
    return { kind: "item", at, end, scope: this.scope, guard: this.guard, of, by };
  }

  #register<T extends Group>(group: T): T {
    for (const item of group.items) item.parent = group;
    this.module.groups.push(group);
    return group;
  }

  group(kind: Collection["kind"], { at, end }: Span, items: Expr[], operator?: Collection["operator"]): Collection {
    return this.#register({ kind, at, end, scope: this.scope, guard: this.guard, items, operator });
  }

  call({ at, end }: Span, callee: Name, items: Expr[]): Call {
    return this.#register({ kind: "call", at, end, scope: this.scope, guard: this.guard, callee, items });
  }

  /** Makes `value` an entry of a table or a named argument. The span is that of its key. */
  keyed(value: Expr, { at, end }: Span, name: string): Expr {
    value.key = { at, end, name };
    return value;
  }

  /** Runs `build` for code that runs only when `test` has the value `holds`. */
  when<T>(test: Expr, holds: boolean, build: () => T): T {
    const outer = this.guard;
    this.guard = { test, holds, outer };
    const built = build();
    this.guard = outer;
    return built;
  }

  get enclosingClass(): Scope {
    return classOf(this.scope);
  }

  /** Declares a name in a scope, and adds `value` to the values that it may have. */
  declare(name: string, value?: Expr, scope: Scope = this.scope): void {
    const values = cached(scope.bindings, name, () => []);
    if (!value) return;
    value.label ??= name;
    values.push(value);
  }

  /** `declares` is true in a language where an assignment makes a local variable, as in Python. */
  assign(target: Expr, value: Expr, declares: boolean): void {
    if (target.kind === "list") {
      return target.items.forEach((each, i) => this.assign(each, this.item(value, value, i), declares));
    }
    if (target.kind !== "name") return;
    // The target was recorded as a use of the name when it was read, but an assignment is no use.
    const { names } = this.module;
    const index = names.lastIndexOf(target);
    if (index >= 0) names.splice(index, 1);
    if (target.of) {
      if (target.of.kind === "name" && target.of.name === SELF) this.declare(target.name, value, this.enclosingClass);
      else this.module.memberAssignments.push({ target, value });
      return;
    }
    let scope: Scope | undefined = this.scope;
    while (!declares && scope && !scope.bindings.has(target.name)) scope = scope.outer;
    this.declare(target.name, value, scope ?? this.enclosingClass);
  }

  /** Declares a function. `build` runs in its scope, and must declare the parameters and read the body. */
  function({ at, end }: Span, name: string | undefined, build: (func: FunctionDef) => void): FunctionDef {
    const { scope, guard } = this;
    const func: FunctionDef = { kind: "function", at, end, scope, guard, parameters: [], returns: [] };
    if (name) this.declare(name, func);
    this.#inside(this.#newScope("function", name ?? "", [], func), () => build(func));
    return func;
  }

  parameter(func: FunctionDef, span: Span, name: string, isRest = false, byDefault?: Expr): Parameter {
    const { at, end } = span;
    const parameter: Parameter = { kind: "parameter", at, end, scope: this.scope, name, func, isRest, byDefault };
    parameter.isOptional = isRest || byDefault !== undefined;
    func.parameters.push(parameter);
    this.declare(name, parameter);
    return parameter;
  }

  /** Declares a class. `build` runs in its scope, and must read the members. */
  class({ at, end }: Span, name: string, bases: string[], build: () => void): void {
    const members = this.#newScope("class", name, bases);
    this.declare(name, { kind: "class", at, end, scope: this.scope, members });
    this.#inside(members, build);
  }
}
