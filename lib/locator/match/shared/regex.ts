// Runs a locator's regular expression, written for Java or ICU, on RE2, which cannot backtrack.
//
// 1. Split the pattern into tokens, and refuse it if it is too large or could hang the device.
// 2. Report it as unchecked if it has a token that RE2 lacks, such as a lookahead.
// 3. Compile it into a test of a text.
//
// Devices differ on whether `.` matches a line break and whether `\w` matches `é`. So a text with such characters is
// tested under both readings, and the answer is unknown if they disagree. For example, `\w+` matches "Cafe" and is
// unknown for "Café".
import { RE2JS } from "re2js";
import { LocatorProblem, messageOf } from "../../../core/errors.ts";
import { mayBacktrackBadly, REGEX_TOKEN } from "./backtracking.ts";
import type { Budget } from "./budget.ts";
import type { Answer } from "./answer.ts";
import { costly, invalidAt, quotePiece, unchecked } from "./problems.ts";
import { QUOTED } from "./scanner.ts";

export interface RegexOptions {
  /** The pattern's offset in the query. */
  at: number;
  /** Match anywhere in the text, not the whole of it. */
  search?: boolean;
  ignoreCase?: boolean;
  /** `.` is known to match line breaks. */
  dotAll?: boolean;
}

export type TextTest = (text: string) => Answer;

/** A match cannot be interrupted, so its worst case (instructions times characters) is checked before it starts. */
const MAX_STEPS = 20_000_000;
/** Compiling cannot be interrupted either. Counted repeats and case-insensitive non-ASCII ranges make it slow. */
const MAX_EXPANDED_SIZE = 20_000;
const MAX_WIDE_RANGES = 20;
const MAX_GROUPS = 200;

/** Errors in every regex dialect. If RE2 rejects a pattern for another reason, the device may still accept it. */
const SYNTAX_ERROR = /missing closing [)\]]|unexpected \)|missing argument to repetition operator|trailing backslash/;
/** Tokens that RE2 lacks or, worse, reads differently from Java and ICU. */
const UNSUPPORTED_TOKEN = /^(?:\\[\dvC]|\{$|\(\?(?:<?[=!]|>|[a-z-]*U)|(?:[*+?]|\{.*\})\+$|\[(?:\\.|[^\\])*?(?:\[|&&))/s;

const WORD = String.raw`\p{L}\p{M}\p{Nd}\p{Pc}`;
const BLANK = String.raw`\s\x0B\x85\p{Z}`;
const WIDE_IN_CLASS: Record<string, string> = { "\\d": "\\p{Nd}", "\\D": "\\P{Nd}", "\\w": WORD, "\\s": BLANK };
const WIDE: Record<string, string> = {
  ...WIDE_IN_CLASS,
  "\\w": `[${WORD}]`,
  "\\W": `[^${WORD}]`,
  "\\s": `[${BLANK}]`,
  "\\S": `[^${BLANK}]`,
  "\\b": "(?:)",
  "\\B": "(?:)",
};

/** Compiles a pattern. The `narrow` reading has ASCII classes, and the `wide` reading has Unicode classes. */
export function compileRegex(pattern: string, options: RegexOptions, budget: Budget): TextTest {
  const tokens = translateForRe2(pattern);
  const flags = (options.ignoreCase ? RE2JS.CASE_INSENSITIVE : 0) | (options.dotAll ? RE2JS.DOTALL : 0);
  const narrow = compile(tokens.join(""), flags, options, budget);
  let wide: TextTest | undefined;
  return (text) => {
    const answer = narrow(text);
    if (!/[^\t -~]/.test(text)) return answer;
    wide ??= compile(tokens.map((token) => widen(token, options)).join(""), flags | RE2JS.DOTALL, options, budget);
    if (wide(text) === answer) return answer;
    return `The answer depends on how the device treats line breaks or non-ASCII text in ${quotePiece(pattern)}. ` +
      "Start it with (?s), and spell out classes such as [0-9]";
  };
}

/**
 * Calls `run`, which runs the query. An `unchecked` query may then be sent to the device, and the engine may have given
 * up before it reached a regular expression. So in that case, every string in the query is checked as a pattern, and
 * the query is refused as `costly` if one of them could hang the device.
 */
export function withPatternCheck<T>(query: string, run: () => T): T {
  try {
    return run();
  } catch (error) {
    if (error instanceof LocatorProblem && error.kind === "unchecked" && /matches/i.test(query)) {
      for (const quoted of query.match(QUOTED) ?? []) tokenizeOrRefuse(quoted.slice(1, -1).replaceAll("\\\\", "\\"));
    }
    throw error;
  }
}

function tokenizeOrRefuse(pattern: string): string[] {
  const tokens = pattern.match(REGEX_TOKEN) ?? [];
  if (tokens.filter((token) => token.startsWith("(")).length > MAX_GROUPS) {
    throw costly(`The pattern has more than ${MAX_GROUPS} groups. Simplify it`);
  }
  if (computeExpandedSize(tokens) > MAX_EXPANDED_SIZE) {
    throw costly("The pattern's counted repeats are too large. Use + or *");
  }
  const wideRanges = tokens.flatMap((token) => token.startsWith("[") && token.match(/-(?:[^\0-~]|\\[ux])/g) || []);
  if (wideRanges.length > MAX_WIDE_RANGES) throw costly("The pattern has too many non-ASCII ranges. Simplify it");
  if (mayBacktrackBadly(tokens)) {
    throw costly(
      `The pattern ${quotePiece(pattern)} can backtrack without end, which would hang the device. ` +
        "Remove the nested or overlapping repeats",
    );
  }
  return tokens;
}

/** Counts the atoms with counted repeats written out: `(ab){3}` has six. */
function computeExpandedSize(tokens: string[]): number {
  const groupStarts: number[] = [];
  let size = 0;
  let lastItemSize = 0;
  for (const token of tokens) {
    const count = /^\{(?:\d+,)?(\d+),?\}/.exec(token)?.[1];
    if (count) {
      const times = Math.max(1, Number(count));
      size += lastItemSize * (times - 1);
      lastItemSize *= times;
    } else if (token === ")") {
      lastItemSize = Math.max(1, size - (groupStarts.pop() ?? 0));
    } else if (token.startsWith("(") && !token.endsWith(")")) {
      groupStarts.push(size);
    } else {
      lastItemSize = token.startsWith("\\Q") ? token.length : 1;
      size += lastItemSize;
    }
  }
  return size;
}

function translateForRe2(pattern: string): string[] {
  const tokens = tokenizeOrRefuse(pattern);
  const unsupported = tokens.find((token) => UNSUPPORTED_TOKEN.test(token));
  if (unsupported) throw unchecked(`The local regex engine lacks ${quotePiece(unsupported)}`);
  return tokens.map((token) =>
    token.startsWith("\\Q")
      ? token
      : token.replace(/\\(?:u([\da-fA-F]{4})|.)/g, (all, hex) => hex ? `\\x{${hex}}` : all)
  );
}

/** Rewrites a token for the wide reading, in which `\d`, `\w` and `\s` include non-ASCII characters. */
function widen(token: string, { search }: RegexOptions): string {
  if (token.startsWith("[")) return token.replace(/\\./g, (escape) => WIDE_IN_CLASS[escape] ?? escape);
  if (token === "$" && search) return "(?:\\n?$)";
  return WIDE[token] ?? token;
}

function compile(pattern: string, flags: number, options: RegexOptions, budget: Budget): TextTest {
  let regex: RE2JS;
  try {
    regex = RE2JS.compile(pattern, flags);
  } catch (error) {
    const syntax = SYNTAX_ERROR.exec(messageOf(error));
    if (syntax) throw invalidAt(options.at, `the regular expression is malformed (${syntax[0]})`);
    throw unchecked(`The local regex engine cannot read ${quotePiece(pattern)}`);
  }
  const size = regex.programSize();
  budget.spend(size * 100);
  return (text) => {
    const steps = size * (text.length + 1);
    if (steps > MAX_STEPS) throw costly("The pattern is too large for the longest text on this screen. Simplify it");
    budget.spend(steps);
    return options.search ? regex.test(text) : regex.testExact(text);
  };
}
