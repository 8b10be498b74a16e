// Evaluates `-ios predicate string` locators (NSPredicate) on the attributes that WebDriverAgent gives an element.
import { Scanner } from "./scanner.ts";

const KEYS = "name label value type enabled visible accessible index placeholderValue traits".split(" ");
const OPERATOR = /\s*(==|=|!=|<>|<=|>=|<|>|(?:BEGINSWITH|ENDSWITH|CONTAINS|LIKE|MATCHES|IN)\b)(?:\[([cd]+)\])?/i;

const onText = (test) => (a, b, flags) => typeof a === "string" && typeof b === "string" && test(a, b, flags);
const matchesWhole = (pattern, value, flags) => new RegExp(`^(?:${pattern})$`, flags).test(value);
const wildcardsToPattern = (text) =>
  text.replace(/[\\^$.+()[\]{}|]/g, "\\$&").replaceAll("*", ".*").replaceAll("?", ".");

const COMPARISONS = {
  "==": (a, b) => a === b,
  "=": (a, b) => a === b,
  "!=": (a, b) => a !== b,
  "<>": (a, b) => a !== b,
  "<": (a, b) => a < b,
  ">": (a, b) => a > b,
  "<=": (a, b) => a <= b,
  ">=": (a, b) => a >= b,
  BEGINSWITH: onText((a, b) => a.startsWith(b)),
  ENDSWITH: onText((a, b) => a.endsWith(b)),
  CONTAINS: onText((a, b) => a.includes(b)),
  LIKE: onText((a, b) => matchesWhole(wildcardsToPattern(b), a, "s")),
  MATCHES: onText((a, b, flags) => matchesWhole(b, a, flags)),
  IN: (a, b) => b.includes(a),
};

/**
 * Returns a function that reads an attribute. Booleans become numbers: `visible == 1` matches, `== "true"` does not.
 */
function compileKeyPath(path) {
  const key = path.replace(/^wd(\w)/, (_, first) => first.toLowerCase());
  const edge = key.match(/^rect\.(x|y|width|height)$/)?.[1];
  if (edge) return ({ rect }) => rect[edge];
  if (key === "selected") return () => 0;
  if (key === "focused") return ({ widget }) => Number(!!widget.focused);
  if (key === "hittable") return ({ attrs }) => Number(attrs.visible);
  if (!KEYS.includes(key)) throw new SyntaxError(`The attribute '${path}' is unknown`);
  return ({ attrs }) => typeof attrs[key] === "boolean" ? Number(attrs[key]) : attrs[key] ?? null;
}

function parseOperand(scanner) {
  const string = scanner.take(/\s*(["'])((?:\\.|(?!\1)[^\\])*)\1/s);
  if (string) return () => string[2].replace(/\\(.)/gs, (_, next) => ({ n: "\n", t: "\t", r: "\r" })[next] ?? next);
  const number = scanner.take(/\s*-?\d+(\.\d+)?/);
  if (number) return () => Number(number[0]);
  if (scanner.take(/\s*(TRUE|YES)\b/i)) return () => 1;
  if (scanner.take(/\s*(FALSE|NO)\b/i)) return () => 0;
  if (scanner.take(/\s*(NIL|NULL)\b/i)) return () => null;
  if (!scanner.take(/\s*\{/)) return compileKeyPath(scanner.expect(/\s*([\w.]+)/)[1]);
  const items = [];
  do items.push(parseOperand(scanner)); while (scanner.take(/\s*,/));
  scanner.expect(/\s*\}/);
  return (node) => items.map((item) => item(node));
}

function normalize(value, options) {
  if (Array.isArray(value)) return value.map((item) => normalize(item, options));
  if (typeof value !== "string") return value;
  const plain = options.includes("d") ? value.normalize("NFD").replace(/\p{M}/gu, "") : value;
  return options.includes("c") ? plain.toLowerCase() : plain;
}

function parseComparison(scanner) {
  const left = parseOperand(scanner);
  const [, written, modifiers = ""] = scanner.expect(OPERATOR);
  const right = parseOperand(scanner);
  const operator = written.toUpperCase();
  const flags = modifiers.includes("c") ? "i" : "";
  // Lowering the case of a pattern would turn \D into \d.
  const options = operator === "MATCHES" ? modifiers.replace("c", "") : modifiers;
  return (node) => COMPARISONS[operator](normalize(left(node), options), normalize(right(node), options), flags);
}

function parseTerm(scanner) {
  if (scanner.take(/\s*(NOT\b|!)/i)) {
    const inner = parseTerm(scanner);
    return (node) => !inner(node);
  }
  if (scanner.take(/\s*TRUEPREDICATE\b/i)) return () => true;
  if (!scanner.take(/\s*\(/)) return parseComparison(scanner);
  const inner = parseOr(scanner);
  scanner.expect(/\s*\)/);
  return inner;
}

function parseAnd(scanner) {
  const terms = [];
  do terms.push(parseTerm(scanner)); while (scanner.take(/\s*(AND\b|&&)/i));
  return (node) => terms.every((term) => term(node));
}

function parseOr(scanner) {
  const terms = [];
  do terms.push(parseAnd(scanner)); while (scanner.take(/\s*(OR\b|\|\|)/i));
  return (node) => terms.some((term) => term(node));
}

/** Returns a function that tests a node. Throws on a malformed predicate. */
export function compilePredicate(text) {
  const scanner = new Scanner(text);
  const test = parseOr(scanner);
  scanner.expect(/\s*$/);
  return test;
}
