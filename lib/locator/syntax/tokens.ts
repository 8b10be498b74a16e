// One line of Java, Kotlin, Python, JavaScript, C# or Ruby, cut into names, strings and marks. Nothing is run.
import { LAST_CODE_POINT } from "../../core/escapes.ts";

export interface Token {
  kind: "name" | "string" | "mark";
  /** For a string, what the program would hold. */
  text: string;
  /** A string with a variable in it. */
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

/** Reads the escapes that these languages share. One that they do not share is kept, as Python keeps it. */
export function unescaped(body: string, literal = /["'`\\#$]/): string {
  return body.replace(ESCAPE, (whole: string, braced, long, short, byte, other) => {
    if (other !== undefined) return ESCAPED[other] ?? (literal.test(other) ? other : whole);
    // `\u` takes four digits, whatever follows them.
    if (long && whole[1] === "u") return String.fromCharCode(parseInt(long.slice(0, 4), 16)) + long.slice(4);
    const code = parseInt(braced ?? long ?? short ?? byte, 16);
    return code <= LAST_CODE_POINT ? String.fromCodePoint(code) : whole;
  });
}

/** Kotlin and Ruby put variables into plain double quotes, which mean no such thing in the other languages. */
function variablePattern(line: string): RegExp | undefined {
  if (/^\s*(\w+ )*(val|fun) /.test(line)) return /(?<!\\)\$[{a-zA-Z]/;
  return /^[^"']*(find_element\w?[( ](:|\w+:)|\{\s*:?\w+(:| =>))/.test(line) ? /(?<!\\)#\{/ : undefined;
}

function stringToken(quoted: string, prefix: string, inDoubleQuotes?: RegExp): Token {
  const fence = /^("""|''')/.test(quoted) && quoted.length >= 6 ? 3 : 1;
  const body = quoted.slice(fence, -fence);
  const variable = /[f$]/i.test(prefix) ? /\{/ : { "`": /(?<!\\)\$\{/, '"': inDoubleQuotes }[quoted[0]];
  return { kind: "string", text: /r/i.test(prefix) ? body : unescaped(body), isTemplate: variable?.test(body) };
}

/** Strings that the code joins with `+`, or writes side by side, come as one. */
export function tokensOf(line: string): Token[] {
  const tokens: Token[] = [];
  const inDoubleQuotes = variablePattern(line);
  for (const { 0: text, groups } of line.matchAll(TOKEN)) {
    const { verbatim, prefix = "", quoted, name, comment } = groups!;
    if (comment) continue;
    const token: Token = quoted ? stringToken(quoted, prefix, inDoubleQuotes) : verbatim
      ? {
        kind: "string",
        text: verbatim.slice(verbatim.indexOf('"') + 1, -1).replaceAll('""', '"'),
        isTemplate: /^@?\$.*\{/s.test(verbatim),
      }
      : { kind: name ? "name" : "mark", text };
    const isAfterPlus = tokens.at(-1)?.kind === "mark" && tokens.at(-1)!.text === "+";
    const earlier = tokens.at(isAfterPlus ? -2 : -1);
    if (token.kind === "string" && earlier?.kind === "string") {
      if (isAfterPlus) tokens.pop();
      earlier.text += token.text;
      earlier.isTemplate ||= token.isTemplate;
    } else tokens.push(token);
  }
  return tokens;
}
