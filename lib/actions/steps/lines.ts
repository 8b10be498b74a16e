// Reads and prints a step as one line of text.
//
// A line is a verb, then its operands, then its options in any order, then an optional `# comment`:
//
//     type 'css=[name="city"]' "Zürich" submit  # the last field
//
// A target is a ref or a quoted text. Double quotes take JSON's escapes. Single quotes take none, which suits an XPath.
// `$SECRET_1` stands for a secret that an earlier listing left out.
import { escapeInvisible, findNameLoosely, quote, unquote } from "../../core/text.ts";
import { LIMITS } from "../../core/limits.ts";
import { DEVICE_ACTIONS } from "../../platform/requests.ts";
import { Secret, type Text } from "../../session/history/command.ts";
import type { StepRequest } from "../../session/history/request.ts";
import { WAIT_STATES } from "../results.ts";

/** Why a line cannot be read. It holds none of the line's text, which may be a password. */
export type LineFault =
  | { code: "unknown_verb" | "open_quote" | "bad_escape" | "line_break" }
  | { code: "unexpected" | "repeated"; verb: string; column: number }
  | { code: "incomplete"; verb: string }
  | { code: "too_long"; max: number };

export class LineError extends Error {
  constructor(readonly fault: LineFault) {
    super(fault.code);
  }
}

interface Token {
  kind: "word" | "quoted";
  text: string;
  /** Counted from 1. */
  column: number;
}

const DIRECTIONS = ["up", "down", "left", "right"];
const REF = /^e[1-9]\d*$/;
const SECRET = /^\$SECRET_([1-9]\d*)$/;
/** The longest texts that the single tools accept. */
const MAX_CHARS = { target: LIMITS.locatorChars, typed: 100_000, value: 10_000, awaited: 1000, point: 50 };

/** How one operand, or the value of an option, is read. It returns undefined for a token of another kind. */
type Reader = (token: Token) => unknown;

function requireLength(text: string, max: number): string {
  if (text.length > max) throw new LineError({ code: "too_long", max });
  return text;
}

const quoted = (max: number): Reader => ({ kind, text }) => kind === "quoted" ? requireLength(text, max) : undefined;
const target: Reader = ({ kind, text }) =>
  (kind === "quoted" ? text.trim() !== "" : REF.test(text)) ? requireLength(text, MAX_CHARS.target) : undefined;
const seconds: Reader = ({ kind, text }) => kind === "word" && /^\d+(\.\d+)?$/.test(text) ? Number(text) : undefined;
const quotedOrSecret = (max: number): Reader => (token) => {
  const number = token.kind === "word" ? SECRET.exec(token.text)?.[1] : undefined;
  return number ? new Secret(Number(number)) : quoted(max)(token);
};

/** An option sets `field`: to true for a flag, to the word itself for a choice, and otherwise to the next token. */
interface Option {
  field: string;
  takes: "flag" | "choice" | Reader;
}

interface Grammar {
  /** The fields that the verb itself sets. */
  fixed: Record<string, string>;
  /** The forms that the operands may take, the longest first. */
  operands: Record<string, Reader>[];
  options: Record<string, Option>;
  isComplete?(fields: Record<string, unknown>): boolean;
}

const flag = (field: string): Option => ({ field, takes: "flag" });
const choices = (field: string, words: readonly string[]) =>
  Object.fromEntries(words.map((word): [string, Option] => [word, { field, takes: "choice" }]));
const UNCHANGED_OK = { unchanged_ok: flag("unchangedOk") };

const touch = (gesture: string): Grammar => ({
  fixed: { action: "tap", gesture },
  operands: [{ target }],
  options: { at: { field: "at", takes: quoted(MAX_CHARS.point) }, force: flag("force"), ...UNCHANGED_OK },
});
const pinch = (kind: string): Grammar => (
  { fixed: { action: "gesture", kind }, operands: [{ target }, {}], options: UNCHANGED_OK }
);
const control = (name: string): Grammar => ({
  fixed: { action: "control", name },
  operands: [{ value: quotedOrSecret(MAX_CHARS.value) }, {}],
  options: UNCHANGED_OK,
});

const GRAMMARS: Record<string, Grammar> = {
  tap: touch("tap"),
  double_tap: touch("double"),
  long_press: touch("long"),
  type: {
    fixed: { action: "type" },
    operands: [{ target, text: quotedOrSecret(MAX_CHARS.typed) }, { text: quotedOrSecret(MAX_CHARS.typed) }],
    options: {
      append: flag("append"),
      submit: flag("submit"),
      shows: { field: "shows", takes: quoted(MAX_CHARS.typed) },
      ...UNCHANGED_OK,
    },
  },
  swipe: {
    fixed: { action: "gesture", kind: "swipe" },
    operands: [{ target }, {}],
    options: { ...choices("direction", DIRECTIONS), ...UNCHANGED_OK },
    isComplete: (fields) => "direction" in fields,
  },
  drag: {
    fixed: { action: "gesture", kind: "drag" },
    operands: [{ target }],
    options: { ...choices("direction", DIRECTIONS), to: { field: "to", takes: target }, ...UNCHANGED_OK },
    isComplete: (fields) => "direction" in fields !== "to" in fields,
  },
  pinch_open: pinch("pinch_open"),
  pinch_close: pinch("pinch_close"),
  scroll: {
    fixed: { action: "scroll" },
    operands: [{ target }, {}],
    options: { ...choices("direction", DIRECTIONS), until: { field: "until", takes: target }, ...UNCHANGED_OK },
  },
  wait: {
    fixed: { action: "wait" },
    operands: [{ target }],
    options: {
      ...choices("state", WAIT_STATES),
      text: { field: "text", takes: quoted(MAX_CHARS.awaited) },
      timeout: { field: "timeout_seconds", takes: seconds },
    },
  },
  back: { fixed: { action: "back" }, operands: [{}], options: UNCHANGED_OK },
  ...Object.fromEntries([...DEVICE_ACTIONS, "switch_context", "switch_window"].map((name) => [name, control(name)])),
};

/** The index just after the quote that closes the one at `start`. */
function findClosingQuote(line: string, start: number): number {
  const mark = line[start];
  for (let at = start + 1; at < line.length; at++) {
    if (line[at] === mark) return at + 1;
    if (mark === '"' && line[at] === "\\") at++;
  }
  throw new LineError({ code: "open_quote" });
}

function readQuoted(literal: string): string {
  if (literal.startsWith("'")) return literal.slice(1, -1);
  // JSON forbids a raw line break or tab, but inside quotes it can only be text.
  const text = unquote(literal.replace(/\\.|\p{Cc}/gsu, (found) => found[0] === "\\" ? found : escapeInvisible(found)));
  if (text === undefined) throw new LineError({ code: "bad_escape" });
  return text;
}

function tokenize(given: string): Token[] {
  const line = given.trimEnd();
  const tokens: Token[] = [];
  let at = line.length - line.trimStart().length;
  while (at < line.length) {
    const isQuoted = line[at] === '"' || line[at] === "'";
    const rest = line.slice(at);
    const end = isQuoted ? findClosingQuote(line, at) : at + /^(#.*|\s+|\S+)/s.exec(rest)![0].length;
    const text = line.slice(at, end);
    // A second step in the same item would otherwise be read as options, or vanish into a comment.
    if (!isQuoted && /[\n\r]/.test(text)) throw new LineError({ code: "line_break" });
    if (isQuoted) tokens.push({ kind: "quoted", text: readQuoted(text), column: at + 1 });
    else if (!/^[#\s]/.test(text)) tokens.push({ kind: "word", text, column: at + 1 });
    // In `"say "hi""` the quotes were meant as text, so a quoted text must be followed by a space.
    if (isQuoted && /\S/.test(line[end] ?? "")) throw new LineError({ code: "bad_escape" });
    at = end;
  }
  return tokens;
}

/** The fields that the tokens give in this form, or undefined if they do not fit it. */
function readOperands(form: Record<string, Reader>, tokens: Token[]): Record<string, unknown> | undefined {
  const entries = Object.entries(form).map(([field, read], i) => [field, tokens[i] && read(tokens[i])]);
  return entries.every(([, value]) => value !== undefined) ? Object.fromEntries(entries) : undefined;
}

/** Returns undefined for a blank line or a comment, and throws a `LineError` for a line that cannot be read. */
export function parseLine(line: string): StepRequest<Text> | undefined {
  const [first, ...tokens] = tokenize(line);
  if (!first) return undefined;
  const verb = first.kind === "word" ? findNameLoosely(first.text, Object.keys(GRAMMARS)) : undefined;
  if (!verb) throw new LineError({ code: "unknown_verb" });
  const { fixed, operands, options, isComplete } = GRAMMARS[verb];
  const fields = operands.values().map((form) => readOperands(form, tokens)).find(Boolean);
  if (!fields) throw new LineError({ code: "incomplete", verb });
  for (let i = Object.keys(fields).length; i < tokens.length; i++) {
    const { kind, text, column } = tokens[i];
    if (kind !== "word" || !Object.hasOwn(options, text)) throw new LineError({ code: "unexpected", verb, column });
    const { field, takes } = options[text];
    if (field in fields) throw new LineError({ code: "repeated", verb, column });
    if (typeof takes === "string") fields[field] = takes === "flag" ? true : text;
    else fields[field] = ++i < tokens.length ? takes(tokens[i]) : undefined;
    if (fields[field] === undefined) throw new LineError({ code: "incomplete", verb });
  }
  if (isComplete && !isComplete(fields)) throw new LineError({ code: "incomplete", verb });
  return { ...fixed, ...fields } as StepRequest<Text>;
}

function printValue(value: unknown): string {
  if (value instanceof Secret) return `$SECRET_${value.number}`;
  if (typeof value !== "string") return String(value);
  const suitsSingleQuotes = value.includes('"') && !value.includes("'") && escapeInvisible(value) === value;
  return suitsSingleQuotes ? `'${value}'` : quote(value);
}

export function verbOf(request: StepRequest<Text>): string {
  const fields: Record<string, unknown> = request.action === "tap"
    ? { ...request, gesture: request.gesture ?? "tap" }
    : request;
  const fits = ({ fixed }: Grammar) => Object.entries(fixed).every(([field, value]) => fields[field] === value);
  return Object.keys(GRAMMARS).find((verb) => fits(GRAMMARS[verb]))!;
}

/** Prints a line that `parseLine` reads back as the same request. */
export function printLine(request: StepRequest<Text>): string {
  const verb = verbOf(request);
  const fields: Record<string, unknown> = request;
  const { operands: [longest], options } = GRAMMARS[verb];
  const operands = Object.keys(longest).filter((field) => fields[field] !== undefined);
  const words = Object.entries(options).flatMap(([word, { field, takes }]) => {
    const value = fields[field];
    if (typeof takes === "function") return value === undefined ? [] : [word, printValue(value)];
    return value === (takes === "flag" ? true : word) ? [word] : [];
  });
  return [verb, ...operands.map((field) => printValue(fields[field])), ...words].join(" ");
}
