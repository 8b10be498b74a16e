import { RE2JS } from "re2js";
import { LocatorProblem, messageOf } from "../../../core/errors.ts";
import { mayBacktrackBadly, REGEX_TOKEN } from "./backtracking.ts";
import type { Budget } from "./budget.ts";
import type { Answer } from "./doubt.ts";
import { costly, invalidAt, shown, unchecked } from "./problems.ts";
import { QUOTED } from "./scanner.ts";

export interface RegexOptions {
  /** Where the pattern stands in the query. */
  at: number;
  /** Match anywhere in the text, not the whole of it. */
  search?: boolean;
  ignoreCase?: boolean;
  /** `.` is known to match line breaks. */
  dotAll?: boolean;
}

export type TextTest = (text: string) => Answer;

/** One match cannot be interrupted, so its worst case (instructions times characters) is bounded beforehand. */
const MAX_STEPS = 20_000_000;
/** Nor can compiling, whose time goes on counted repeats and on the case folding of wide ranges. */
const MAX_EXPANDED_SIZE = 20_000;
const MAX_WIDE_RANGES = 20;
const MAX_GROUPS = 200;

/** Errors in every regex dialect. RE2's other refusals may be features of the device's engine. */
const SYNTAX_ERROR = /missing closing [)\]]|unexpected \)|missing argument to repetition operator|trailing backslash/;
/** Tokens that RE2 lacks or, worse, reads differently from Java and ICU. */
const FOREIGN_TOKEN = /^(?:\\[\dvC]|\{$|\(\?(?:<?[=!]|>|[a-z-]*U)|(?:[*+?]|\{.*\})\+$|\[(?:\\.|[^\\])*?(?:\[|&&))/s;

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

/**
 * Compiles a device's regex for a linear-time engine. Devices differ on whether `.` takes a line break and whether
 * `\w` takes `é`, so such a text is tried both ways, and has an answer only when the two agree.
 */
export function compileRegex(pattern: string, options: RegexOptions, budget: Budget): TextTest {
  const tokens = tokensOf(pattern);
  const flags = (options.ignoreCase ? RE2JS.CASE_INSENSITIVE : 0) | (options.dotAll ? RE2JS.DOTALL : 0);
  const narrow = compile(tokens.join(""), flags, options, budget);
  let wide: TextTest | undefined;
  return (text) => {
    const answer = narrow(text);
    if (!/[^\t -~]/.test(text)) return answer;
    wide ??= compile(tokens.map((token) => widen(token, options)).join(""), flags | RE2JS.DOTALL, options, budget);
    if (wide(text) === answer) return answer;
    return `The answer depends on how the device treats line breaks or non-ASCII text in ${shown(pattern)}. ` +
      "Start it with (?s), and spell out classes such as [0-9]";
  };
}

/**
 * Runs an engine. An `unchecked` query goes on to the device, so one that stopped before its patterns were compiled
 * still has its strings checked for what would hang there.
 */
export function guardingDevice<T>(query: string, run: () => T): T {
  try {
    return run();
  } catch (error) {
    if (error instanceof LocatorProblem && error.kind === "unchecked" && /matches/i.test(query)) {
      for (const quoted of query.match(QUOTED) ?? []) affordableTokens(quoted.slice(1, -1).replaceAll("\\\\", "\\"));
    }
    throw error;
  }
}

function affordableTokens(pattern: string): string[] {
  const tokens = pattern.match(REGEX_TOKEN) ?? [];
  if (tokens.filter((token) => token.startsWith("(")).length > MAX_GROUPS) {
    throw costly(`The pattern has more than ${MAX_GROUPS} groups. Simplify it`);
  }
  if (expandedSize(tokens) > MAX_EXPANDED_SIZE) throw costly("The pattern's counted repeats are too large. Use + or *");
  const wideRanges = tokens.flatMap((token) => token.startsWith("[") && token.match(/-(?:[^\0-~]|\\[ux])/g) || []);
  if (wideRanges.length > MAX_WIDE_RANGES) throw costly("The pattern has too many non-ASCII ranges. Simplify it");
  if (mayBacktrackBadly(tokens)) {
    throw costly(
      `The pattern ${shown(pattern)} can backtrack without end, which would hang the device. ` +
        "Remove the nested or overlapping repeats",
    );
  }
  return tokens;
}

/** The number of atoms once counted repeats are written out. */
function expandedSize(tokens: string[]): number {
  const groupStarts: number[] = [];
  let size = 0;
  let latest = 0;
  for (const token of tokens) {
    const count = /^\{(?:\d+,)?(\d+),?\}/.exec(token)?.[1];
    if (count) {
      const times = Math.max(1, Number(count));
      size += latest * (times - 1);
      latest *= times;
    } else if (token === ")") {
      latest = Math.max(1, size - (groupStarts.pop() ?? 0));
    } else if (token.startsWith("(") && !token.endsWith(")")) {
      groupStarts.push(size);
    } else {
      size += latest = token.startsWith("\\Q") ? token.length : 1;
    }
  }
  return size;
}

function tokensOf(pattern: string): string[] {
  const tokens = affordableTokens(pattern);
  const foreign = tokens.find((token) => FOREIGN_TOKEN.test(token));
  if (foreign) throw unchecked(`The local regex engine lacks ${shown(foreign)}`);
  return tokens.map((token) =>
    token.startsWith("\\Q")
      ? token
      : token.replace(/\\(?:u([\da-fA-F]{4})|.)/g, (all, hex) => hex ? `\\x{${hex}}` : all)
  );
}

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
    throw unchecked(`The local regex engine cannot read ${shown(pattern)}`);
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
