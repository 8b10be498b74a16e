import type { LocatorProblem } from "../../../core/errors.ts";
import { LIMITS } from "../../../core/limits.ts";
import { costly, invalidAt, quotePiece } from "./problems.ts";

/** No real locator nests this deeply, and the parser's stack has room for much more. */
const MAX_NESTING = 64;

const isSpace = (character?: string) =>
  character === " " || character === "\t" || character === "\r" || character === "\n";

/** A cursor over a query, for recursive-descent parsers. Patterns given to it must be sticky (`/…/y`). */
export class Scanner {
  at = 0;
  #nesting = 0;

  /** `locate` maps an offset in `text` to the whole query, when `text` is only a part of it. */
  constructor(readonly text: string, readonly locate: (at: number) => number = (at) => at) {
    if (text.length > LIMITS.locatorChars) throw costly(`A locator may have ${LIMITS.locatorChars} characters at most`);
  }

  /** Skips white space and returns the offset of what follows. */
  start(): number {
    while (isSpace(this.text[this.at])) this.at++;
    return this.at;
  }

  /** Returns the offset just after the last token that was consumed. */
  lastEnd(): number {
    let end = this.at;
    while (isSpace(this.text[end - 1])) end--;
    return end;
  }

  atEnd(): boolean {
    return this.start() === this.text.length;
  }

  /** Consumes a token that starts exactly at the cursor. */
  takeHere(token: string | RegExp): string | undefined {
    const found = this.#match(token);
    if (found !== undefined) this.at += found.length;
    return found;
  }

  take(token: string | RegExp): string | undefined {
    this.start();
    return this.takeHere(token);
  }

  peek(token: string | RegExp): string | undefined {
    this.start();
    return this.#match(token);
  }

  expect(token: string): void {
    if (!this.take(token)) throw this.expected(quotePiece(token));
  }

  expected(what: string): LocatorProblem {
    const rest = this.text.slice(this.at);
    if (/^[“”‘’]/.test(rest)) return this.invalid("this is a typographic quote. Use a straight one");
    return this.invalid(
      `expected ${what}, found ${rest ? quotePiece(String.fromCodePoint(rest.codePointAt(0)!)) : "the end"}`,
    );
  }

  invalid(why: string, at: number = this.at): LocatorProblem {
    return invalidAt(this.locate(at), why);
  }

  /** Runs a grammar rule that may recurse, and throws if the nesting is too deep. */
  nested<T>(rule: () => T): T {
    if (++this.#nesting > MAX_NESTING) {
      throw costly(`The locator nests more than ${MAX_NESTING} levels deep. Flatten it`);
    }
    const result = rule();
    this.#nesting--;
    return result;
  }

  #match(token: string | RegExp): string | undefined {
    if (typeof token === "string") return this.text.startsWith(token, this.at) ? token : undefined;
    token.lastIndex = this.at;
    return token.exec(this.text)?.[0];
  }
}

/** Matches each string literal of a query, in a language that escapes with a backslash. */
export const QUOTED = /"(?:\\[^]|[^"\\])*"|'(?:\\[^]|[^'\\])*'/g;
