/** Reads a locator from left to right. */
export class Scanner {
  constructor(text) {
    this.rest = text;
  }

  /** Consumes and returns the match, if the remaining text starts with the pattern. */
  take(pattern) {
    const match = new RegExp(`^(?:${pattern.source})`, pattern.flags).exec(this.rest);
    if (match) this.rest = this.rest.slice(match[0].length);
    return match;
  }

  expect(pattern) {
    const match = this.take(pattern);
    if (!match) throw new SyntaxError(`Expected ${pattern.source} at "${this.rest}"`);
    return match;
  }
}
