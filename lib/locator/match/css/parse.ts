// Parses a CSS selector list. The grammar is checked here because css-select accepts much that a browser rejects, such
// as `#1a`, `[a!=b]` and `:contains`.
//
// The types have the names of the CSS specification: `li.on` is a compound selector, and `ul > li.on` is a complex one.
import { LocatorProblem } from "../../../core/errors.ts";
import { TAG } from "../lookup.ts";
import type { Span } from "../shared/parsed_query.ts";
import { quotePiece, unchecked } from "../shared/problems.ts";
import { Scanner } from "../shared/scanner.ts";
import { STATES } from "./states.ts";

export type Combinator = " " | ">" | "+" | "~";

export interface Nth {
  kind: "nth";
  /** Positions are `step * n + offset` for n from 0. */
  step: number;
  offset: number;
  fromEnd: boolean;
  ofType: boolean;
}

export type Pseudo = Nth | { kind: "is" | "not" | "has"; list: Complex[] } | { kind: "state"; name: string };

/** One test of a compound, for diagnosis. */
export interface Part extends Span {
  attr?: string;
  operator?: string;
  value?: string;
  isPlace?: boolean;
}

export interface Compound {
  /** The combinator between this compound and the previous one, or the subject of `:has`. */
  combinator: Combinator;
  /** The tag, id, class and attribute tests, as written. */
  simple: string;
  pseudos: Pseudo[];
  parts: Part[];
}

export type Complex = Compound[];

const ESCAPE = String.raw`\\(?:[\da-fA-F]{6}[ \t\n]?|[\da-fA-F]{1,5}(?![\da-fA-F])[ \t\n]?|[^\n\da-fA-F])`;
const IDENTIFIER = new RegExp(
  String.raw`(?:--|-?(?:[a-zA-Z_\x80-\uffff]|${ESCAPE}))(?:[\w\x80-\uffff-]|${ESCAPE})*`,
  "y",
);
const STRING = /"(?:\\[^]|[^"\\\n\r\f])*"|'(?:\\[^]|[^'\\\n\r\f])*'/y;
const COMBINATOR = /[>+~]/y;
const NTH = /odd|even|([+-]?\d*)n(?:\s*([+-])\s*(\d+))?|[+-]?\d+/iy;

/** Pseudo-classes that browsers support but the page source cannot answer. Browsers reject other unknown names. */
const BROWSER_ONLY = new RegExp(
  "^(?:-.+|active.*|after|autofill|before|blank|buffering|current|default|defined|dir|first-letter|first-line|focus.*|" +
    "fullscreen|future|has-slotted|host.*|hover|in-range|indeterminate|invalid|lang|link|modal|muted|open|optional|" +
    "out-of-range|past|paused|picture-in-picture|placeholder-shown|playing|popover-open|read-only|read-write|required|" +
    "seeking|stalled|state|target.*|user-invalid|user-valid|valid|visited|volume-locked)$",
);

const REPLACEMENTS: [name: RegExp, fix: string][] = [
  [/^(?:i?contains|has-text|text.*)$/, "CSS cannot test text. Use an XPath such as //*[contains(., 'x')]"],
  [/^(?:first|last|eq|nth)$/, "Use :first-child, :last-child or :nth-child()"],
  [/^selected$/, "Use :checked"],
  [/^matches$/, "Use :is()"],
];

export function parseSelectorList(query: string): Complex[] {
  if (query.replace(new RegExp(STRING.source, "g"), "").includes("/*")) {
    throw unchecked("The local engine lacks CSS comments");
  }
  return new Parser(new Scanner(query)).query();
}

function unescapeCss(text = ""): string {
  return text.replace(
    /\\(?:([\da-f]{1,5}) ?|([^]))/gi,
    (_, hex, other) => other ?? String.fromCodePoint(parseInt(hex, 16)),
  );
}

/** A recursive-descent parser. Each method is named after the grammar rule that it reads. */
class Parser {
  #insideHas = false;

  constructor(private readonly input: Scanner) {}

  query(): Complex[] {
    const list = this.list(false);
    if (!this.input.atEnd()) throw this.input.expected("a selector");
    return list;
  }

  private list(isRelative: boolean): Complex[] {
    const list: Complex[] = [];
    do list.push(this.complex(isRelative)); while (this.input.take(","));
    return list;
  }

  private complex(isRelative: boolean): Complex {
    const { input } = this;
    const compounds = [this.compound(isRelative && input.take(COMBINATOR) || " ")];
    while (true) {
      const end = input.at;
      if (input.atEnd() || input.peek(/[,)]/y)) return compounds;
      const combinator = input.take(COMBINATOR);
      if (!combinator && input.at === end) throw input.expected("a combinator, `,` or the end");
      compounds.push(this.compound(combinator ?? " "));
    }
  }

  private compound(combinator: string): Compound {
    const { input } = this;
    const start = input.start();
    let simple = input.takeHere("*") ?? input.takeHere(IDENTIFIER) ?? "";
    const pseudos: Pseudo[] = [];
    const parts: Part[] = simple
      ? [{ at: start, end: input.at, attr: TAG, value: simple === "*" ? undefined : simple.toLowerCase() }]
      : [];
    while (true) {
      const part: Part = { at: input.at, end: input.at };
      const symbol = input.takeHere(/[#.[:|&]/y);
      if (!symbol) break;
      if (symbol === "|" || symbol === "&") {
        throw unchecked(`The local engine lacks ${quotePiece(symbol)} in selectors`);
      }
      if (symbol === ":") pseudos.push(...this.pseudo());
      else simple += symbol === "[" ? this.attribute(part) : symbol + this.name(symbol, part);
      parts.push({ ...part, end: input.at, isPlace: symbol === ":" && pseudos.at(-1)!.kind === "nth" });
    }
    if (input.at === start) throw input.expected("a tag, #id, .class or [attribute]");
    return { combinator: combinator as Combinator, simple, pseudos, parts };
  }

  private name(symbol: string, part: Part): string {
    const name = this.input.takeHere(IDENTIFIER);
    part.attr = symbol === "#" ? "id" : "class";
    part.operator = symbol === "#" ? "=" : "~=";
    part.value = unescapeCss(name);
    if (name) return name;
    if (!/^-?\d/.test(this.input.text.slice(this.input.at))) throw this.input.expected("a name");
    throw this.input.invalid(`a name cannot start with a digit. Use ${symbol === "#" ? '[id="…"]' : '[class~="…"]'}`);
  }

  private attribute(part: Part): string {
    const { input } = this;
    if (input.peek("@")) throw input.invalid("a CSS attribute has no `@`");
    if (input.peek(/[\w*-]*\|(?!=)/y)) throw unchecked("The local engine lacks namespaces in selectors");
    const name = input.take(IDENTIFIER);
    if (!name) throw input.expected("an attribute name");
    if (input.peek("!=")) throw input.invalid('CSS has no `!=`. Use :not([name="value"])');
    const operator = input.take(/[~|^$*]?=/y);
    part.attr = name;
    let test = "";
    if (operator) {
      const value = input.take(STRING) ?? input.take(IDENTIFIER);
      if (!value && input.peek(/["'][^\n]*$/y)) {
        throw unchecked("A string is not closed, which only some browsers accept");
      }
      if (!value) throw input.expected("a value in quotes, on one line");
      if (input.peek(/s\s*\]/iy)) throw unchecked("Only some browsers have the `s` flag");
      part.operator = operator;
      part.value = unescapeCss(value.replace(/^["']|["']$/g, ""));
      test = operator + value.replace(/\\(?:\r\n|[^])/g, (pair) => /[\n\r\f]/.test(pair) ? "" : pair) +
        (input.take(/i(?![\w-])/iy) ? " i" : "");
    }
    this.close("]");
    return `[${name}${test}]`;
  }

  private pseudo(): Pseudo[] {
    const { input } = this;
    const at = input.at - 1;
    if (input.takeHere(":")) throw unchecked("A pseudo-element is not an element, and the local engine lacks them");
    const name = input.takeHere(IDENTIFIER)?.toLowerCase();
    if (!name) throw input.expected("the name of a pseudo-class");
    const ofType = name.endsWith("of-type");
    if (/^(?:first|last|only)-(?:child|of-type)$/.test(name)) {
      const ends = name.startsWith("only") ? [false, true] : [name.startsWith("last")];
      return ends.map((fromEnd) => ({ kind: "nth", step: 0, offset: 1, fromEnd, ofType }));
    }
    if (STATES.has(name)) return [{ kind: "state", name }];
    if (BROWSER_ONLY.test(name)) throw unchecked(`Only the browser can answer ${quotePiece(`:${name}`)}`);
    const isNth = /^nth-(?:last-)?(?:child|of-type)$/.test(name);
    if (!isNth && !/^(?:is|where|not|has)$/.test(name)) {
      const fix = REPLACEMENTS.find(([pattern]) => pattern.test(name))?.[1] ?? "For a name with a colon, write `\\:`";
      throw input.invalid(`browsers have no ${quotePiece(`:${name}`)}. ${fix}`, at);
    }
    if (!input.takeHere("(")) throw input.expected("`(`");
    const pseudo = isNth ? this.nth(name.includes("last"), ofType) : input.nested(() => this.logical(name, at));
    this.close(")");
    return [pseudo];
  }

  private nth(fromEnd: boolean, ofType: boolean): Nth {
    const formula = this.input.take(NTH)?.toLowerCase();
    if (!formula) throw this.input.expected("a position such as 2, odd or 2n+1");
    if (!ofType && this.input.peek(/of\b/iy)) throw unchecked("The local engine lacks :nth-child(… of …)");
    const written = formula === "odd" ? "2n+1" : formula === "even" ? "2n" : formula.replace(/\s/g, "");
    const [step, offset] = written.includes("n") ? written.split("n") : ["0", written];
    return { kind: "nth", step: Number(/\d/.test(step) ? step : `${step}1`), offset: Number(offset), fromEnd, ofType };
  }

  private logical(name: string, at: number): Pseudo {
    if (name === "not") return { kind: "not", list: this.list(false) };
    if (name === "has") {
      if (this.#insideHas) throw this.input.invalid("browsers refuse :has() inside :has()", at);
      this.#insideHas = true;
      const list = this.list(true);
      this.#insideHas = false;
      return { kind: "has", list };
    }
    try {
      return { kind: "is", list: this.list(false) };
    } catch (error) {
      if (!(error instanceof LocatorProblem) || error.kind !== "invalid") throw error;
      throw unchecked(`A browser ignores the bad part of :${name}(), and the local engine does not. ${error.message}`);
    }
  }

  private close(bracket: string): void {
    if (this.input.atEnd()) {
      throw unchecked(`A closing ${quotePiece(bracket)} is missing, which only some browsers accept`);
    }
    this.input.expect(bracket);
  }
}
