// Works out the calls that build a string: replace, format and concat, each by the rules of its own language.
//
// Input: a call, and a function that works out its operands. Output: the strings that the call may return.
// A result is either exact or has an unknown piece, which makes its locator `dynamic`. For example, Java's
// `"a.b".replaceAll("\\.", "_")` is "a_b", but `"a.b".replaceAll("[.]", "_")` is not worked out, because its pattern is
// more than plain text.
import { type Call, type Expr, type Group, type Language, languageOf, sourceOf } from "../code/model.ts";
import { isListLike } from "./library_calls.ts";
import { concatenate, isFixed, replaceMatches, type Strings, textOf, unknownPiece, withText } from "./pieces.ts";

type Fold = (expr: Expr) => Strings;

/** Reads a pattern or a replacement as plain text. Returns undefined when it is more than plain text. */
type ReadPlain = (written: string) => string | undefined;

interface ReplaceRules {
  onlyFirst?: boolean;
  readPattern?: ReadPlain;
  readReplacement?: ReadPlain;
}

const dropBackslashes = (text: string) => text.replace(/\\([^])/g, "$1");

/** Java's pattern is a regular expression. In its replacement, `\` escapes the next character and `$1` is a group. */
const JAVA_REGEX: ReplaceRules = {
  readPattern: (pattern) => /^([^\\^$.|?*+()[{]|\\[^a-z\d])+$/i.test(pattern) ? dropBackslashes(pattern) : undefined,
  readReplacement: (text) => /^([^\\$]|\\[^])*$/.test(text) ? dropBackslashes(text) : undefined,
};
/** In JavaScript's replacement, `$$` is one dollar sign, and `$&` and its like refer to the match. */
const readJavaScript: ReadPlain = (text) =>
  /\$([&`']|$)/.test(text.replaceAll("$$", "")) ? undefined : text.replaceAll("$$", "$");
/** In Ruby's replacement, `\\` is one backslash, and `\0`, `\'` and their like refer to the match. */
const readRuby: ReadPlain = (text) =>
  text.replaceAll("\\\\", "").includes("\\") ? undefined : text.replaceAll("\\\\", "\\");

const REPLACE_METHODS: Partial<Record<Language["family"], Record<string, ReplaceRules>>> = {
  jvm: { replace: {}, replaceAll: JAVA_REGEX, replaceFirst: { ...JAVA_REGEX, onlyFirst: true } },
  javascript: {
    replace: { onlyFirst: true, readReplacement: readJavaScript },
    replaceAll: { readReplacement: readJavaScript },
  },
  ruby: { sub: { onlyFirst: true, readReplacement: readRuby }, gsub: { readReplacement: readRuby } },
  python: { replace: {} },
  robot: { replace: {} },
  csharp: { Replace: {} },
};

const REPLACE = /^(replace(All|First)?|g?sub)$/i;
const FORMAT = /^(format(ted)?|sprintf|%)$/i;
/** Methods that return a changed copy of a string, and that are not worked out. */
const OTHER_STRING_METHOD =
  /^((to_?)?(lower|upper|down|up)_?(case|invariant)?|capitalize|title|sub_?str(ing)?|slice|[lr]?strip\w*|trim\w*|chomp|(remove|delete)_?(prefix|suffix)?|pad\w+|zfill|repeat|insert|tr|translate|format_map|replace\w+)$/i;

function findReplaceRules(call: Call): ReplaceRules | undefined {
  const { name } = call.callee;
  // Unlike Java's, Kotlin's `replaceFirst` takes plain text.
  if (name === "replaceFirst" && /\.kt$/i.test(sourceOf(call).path)) return { onlyFirst: true };
  return REPLACE_METHODS[languageOf(call).family]?.[name];
}

/**
 * Adds an unknown piece to each string that a call changes in a way that is not worked out. The other pieces are kept,
 * so that their literals are not read as locators of their own.
 */
function markInexact(strings: Strings, call: Call): Strings {
  return strings.map((pieces) => isFixed(pieces) ? [...pieces, unknownPiece(call)] : pieces);
}

function foldReplace(call: Call, subject: Expr, fold: Fold): Strings {
  const subjects = fold(subject);
  const rules = findReplaceRules(call);
  if (!rules || call.items.length !== 2) return markInexact(subjects, call);
  const { onlyFirst, readPattern = String, readReplacement = String } = rules;
  const patterns = fold(call.items[0]);
  const sought = patterns.length === 1 && isFixed(patterns[0]) ? readPattern(textOf(patterns[0])) : undefined;
  if (!sought) return markInexact(subjects, call);

  const replacements = fold(call.items[1]).map((pieces) =>
    pieces.map((piece) => {
      if (piece.text === undefined) return piece;
      const text = readReplacement(piece.text);
      return text === undefined ? unknownPiece(call.items[1]) : withText(piece, text);
    })
  );
  const pattern = new RegExp(RegExp.escape(sought), "g");
  return subjects.flatMap((pieces) => {
    let count = 0;
    const results = replaceMatches(pieces, pattern, () => {
      count++;
      return onlyFirst && count > 1 ? [[{ ...patterns[0][0], text: sought, isPartOfLiteral: true }]] : replacements;
    });
    const spansTwoPieces = count !== textOf(pieces).split(sought).length - 1;
    return spansTwoPieces ? markInexact([pieces], call) : results;
  });
}

/**
 * The fields of each style of format string. The group `literal` is an escaped character, as in `%%`. A field with
 * the group `plain` inserts its argument unchanged. Any other match, such as `%02d` or `{:>3}`, is not worked out.
 */
const FORMAT_FIELDS = {
  printf: /%(?:(?<literal>%)|(?:(?<fromOne>\d+)\$|[(<](?<key>\w+)[)>])?(?<plain>[sd])|[^a-z%]*[a-z]?)/g,
  braces: /(?<literal>[{}])\1|\{(?<key>\w*)(?<plain>\})|\{[^{}]*\}/g,
  // Java's MessageFormat drops a single apostrophe, and fills in no field until the next one.
  messageFormat: /(?<literal>')'|\{(?<key>\d+)(?<plain>\})|'|\{[^{}]*\}/g,
};

function findFormatFields(call: Call): RegExp {
  const { name, of } = call.callee;
  if (of?.kind === "name" && of.name === "MessageFormat") return FORMAT_FIELDS.messageFormat;
  const { family } = languageOf(call);
  const usesBraces = family === "csharp" || family === "robot" || (family === "python" && name !== "%");
  return usesBraces ? FORMAT_FIELDS.braces : FORMAT_FIELDS.printf;
}

function foldFormat(call: Call, fold: Fold): Strings | undefined {
  const { callee: { name, of }, items } = call;
  const isStatic = !of || (of.kind === "name" && /^(String|string|MessageFormat|util)$/.test(of.name));
  const [template, ...given] = isStatic ? items : [of, ...items];
  if (!template) return undefined;
  const templates = fold(template);
  // Python's built-in `format(value, spec)` takes no template, and JavaScript's strings have no `format` of their own.
  const isOtherFunction = languageOf(call).family === (isStatic ? "python" : "javascript");
  const isRemainder = name === "%" && templates.some(([{ expr }]) => expr.kind === "text" && expr.isNumber);
  if (isOtherFunction || isRemainder) return markInexact(templates, call);

  const areGrouped = given.length === 1 && (isListLike(given[0]) || given[0].kind === "table");
  const args = areGrouped ? (given[0] as Group).items : given;
  const spreadAt = args.findIndex(({ isSpread }) => isSpread);
  const byPosition = spreadAt < 0 ? args : args.slice(0, spreadAt);
  return templates.flatMap((pieces) => {
    let next = 0;
    return replaceMatches(pieces, findFormatFields(call), ({ groups }): Strings => {
      const { literal, fromOne, key, plain } = groups!;
      if (literal) return [[{ ...pieces[0], text: literal, isPartOfLiteral: true }]];
      const position = fromOne ? Number(fromOne) - 1 : key ? Number(key) : next++;
      const arg = byPosition[position] ?? args.find((each) => key && each.key?.name === key);
      return plain && arg ? fold(arg) : [[unknownPiece(call)]];
    });
  });
}

/** True for a call that makes a new string from a template, such as `ROW.replace("NAME", name)`. */
export function fillsInTemplate({ callee: { name } }: Call): boolean {
  return REPLACE.test(name) || FORMAT.test(name);
}

/** Returns undefined for a call that is not known to build a string. */
export function foldCall(call: Call, fold: Fold): Strings | undefined {
  const { callee: { name, of }, items } = call;
  if (FORMAT.test(name)) return foldFormat(call, fold);
  if (!of) return undefined;
  if (/^concat$/i.test(name)) {
    const isStatic = of.kind === "name" && /^string$/i.test(of.name);
    return concatenate((isStatic ? items : [of, ...items]).map(fold));
  }
  if (REPLACE.test(name)) return foldReplace(call, of, fold);
  return OTHER_STRING_METHOD.test(name) ? markInexact(fold(of), call) : undefined;
}
