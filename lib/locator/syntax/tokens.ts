// Splits one line of Java, Kotlin, Python, JavaScript, C# or Ruby into names, strings and punctuation. Nothing is run.
import { LAST_CODE_POINT } from "../../core/escapes.ts";

export interface Token {
  kind: "name" | "string" | "punctuation";
  /** For a string, this is its value, with the quotes removed and the escapes read. */
  text: string;
  /** True for a string that interpolates a variable. */
  isTemplate?: boolean;
}

const TOKEN = new RegExp(
  [
    String.raw`(?<verbatim>(?:\$@|@\$?)"(?:""|[^"])*")`,
    String
      .raw`(?<prefix>[rRfFuU]{1,2}|\$)?(?<quoted>"""[^]*?"""|'''[^]*?'''|(?<quote>["'\x60])(?:\\[^]|(?!\k<quote>)[^\\])*\k<quote>)`,
    // An apostrophe inside a word, as in a log's "Can't", opens no string.
    String.raw`(?<name>[\w$]+(?:\.[\w$]+|'(?=[a-z]{1,2}\s))*)`,
    String.raw`(?<comment>\s(?://|#)\s.*)`,
    String.raw`=>|\S`,
  ].join("|"),
  "g",
);

const ESCAPE = /\\(?:u\{([\da-f]{1,6})\}|U([\da-f]{8})|u([\da-f]{4})|x([\da-f]{2})|([^]))/gi;
const ESCAPED: Record<string, string> = { n: "\n", r: "\r", t: "\t" };

/**
 * Reads the escapes that these languages share. `literal` matches the characters that stand for themselves after a
 * backslash. Any other escape keeps its backslash, as it does in Python.
 */
export function readEscapes(body: string, literal = /["'`\\#$]/): string {
  return body.replace(ESCAPE, (whole: string, braced, long, short, byte, other) => {
    if (other !== undefined) return ESCAPED[other] ?? (literal.test(other) ? other : whole);
    // `\u` takes four digits, whatever follows them.
    if (long && whole[1] === "u") return String.fromCharCode(parseInt(long.slice(0, 4), 16)) + long.slice(4);
    const code = parseInt(braced ?? long ?? short ?? byte, 16);
    return code <= LAST_CODE_POINT ? String.fromCodePoint(code) : whole;
  });
}

/**
 * Kotlin and Ruby interpolate variables in plain double quotes, and the other languages do not. Returns the pattern
 * of such a variable if the line looks like Kotlin or Ruby.
 */
function variablePattern(line: string): RegExp | undefined {
  if (/^\s*(\w+ )*(val|fun) /.test(line)) return /(?<!\\)\$[{a-zA-Z]/;
  return /^[^"']*(find_element\w?[( ](:|\w+:)|\{\s*:?\w+(:| =>))/.test(line) ? /(?<!\\)#\{/ : undefined;
}

function stringToken(quoted: string, prefix: string, inDoubleQuotes?: RegExp): Token {
  const quoteLength = /^("""|''')/.test(quoted) && quoted.length >= 6 ? 3 : 1;
  const body = quoted.slice(quoteLength, -quoteLength);
  const variable = /[f$]/i.test(prefix) ? /\{/ : { "`": /(?<!\\)\$\{/, '"': inDoubleQuotes }[quoted[0]];
  return { kind: "string", text: /r/i.test(prefix) ? body : readEscapes(body), isTemplate: variable?.test(body) };
}

/** Reads a C# string such as `@"a ""b"""`, in which a doubled quote is the only escape. */
function verbatimToken(written: string): Token {
  const text = written.slice(written.indexOf('"') + 1, -1).replaceAll('""', '"');
  return { kind: "string", text, isTemplate: /^@?\$.*\{/s.test(written) };
}

/** Strings that the code joins with `+`, or writes side by side, become one token. */
export function tokenize(line: string): Token[] {
  const tokens: Token[] = [];
  const inDoubleQuotes = variablePattern(line);
  for (const { 0: text, groups } of line.matchAll(TOKEN)) {
    const { verbatim, prefix = "", quoted, name, comment } = groups!;
    if (comment) continue;
    let token: Token = { kind: name ? "name" : "punctuation", text };
    if (quoted) token = stringToken(quoted, prefix, inDoubleQuotes);
    else if (verbatim) token = verbatimToken(verbatim);
    const isAfterPlus = tokens.at(-1)?.kind === "punctuation" && tokens.at(-1)!.text === "+";
    const earlier = tokens.at(isAfterPlus ? -2 : -1);
    if (token.kind === "string" && earlier?.kind === "string") {
      if (isAfterPlus) tokens.pop();
      earlier.text += token.text;
      earlier.isTemplate ||= token.isTemplate;
    } else tokens.push(token);
  }
  return tokens;
}
