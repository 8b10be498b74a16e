// The names, argument counts and result types of XPath's functions.
import { invalidAt, quotePiece, unchecked } from "../shared/problems.ts";
import { type Call, type Expr, inferType, type ValueType } from "./ast.ts";
import type { Dialect } from "./dialect.ts";

type Signature = [returns: ValueType, minArgs: number, maxArgs: number];

const CORE = new Map<string, Signature>(Object.entries({
  "last": ["number", 0, 0],
  "position": ["number", 0, 0],
  "count": ["number", 1, 1],
  "sum": ["number", 1, 1],
  "name": ["string", 0, 1],
  "local-name": ["string", 0, 1],
  "string": ["string", 0, 1],
  "concat": ["string", 2, Infinity],
  "starts-with": ["boolean", 2, 2],
  "contains": ["boolean", 2, 2],
  "substring-before": ["string", 2, 2],
  "substring-after": ["string", 2, 2],
  "substring": ["string", 2, 3],
  "string-length": ["number", 0, 1],
  "normalize-space": ["string", 0, 1],
  "translate": ["string", 3, 3],
  "boolean": ["boolean", 1, 1],
  "not": ["boolean", 1, 1],
  "true": ["boolean", 0, 0],
  "false": ["boolean", 0, 0],
  "number": ["number", 0, 1],
  "floor": ["number", 1, 1],
  "ceiling": ["number", 1, 1],
  "round": ["number", 1, 1],
}));

const EXTENSIONS = new Map<string, Signature>(Object.entries({
  "ends-with": ["boolean", 2, 2],
  "matches": ["boolean", 2, 3],
  "lower-case": ["string", 1, 1],
  "upper-case": ["string", 1, 1],
}));

const NODE_SET_FUNCTIONS = ["count", "sum", "name", "local-name"];
const CORE_NOT_EVALUATED = ["id", "lang", "namespace-uri"];

const VERSION_2_FUNCTION = new RegExp(
  "^(?:abs|avg|base-uri|codepoint-equal|codepoints-to-string|collection|compare|data|dateTime|deep-equal|" +
    "default-collation|distinct-values|doc|doc-available|document-uri|empty|encode-for-uri|error|escape-html-uri|" +
    "exactly-one|exists|idref|implicit-timezone|in-scope-prefixes|index-of|insert-before|iri-to-uri|max|min|nilled|" +
    "node-name|normalize-unicode|one-or-more|QName|remove|replace|resolve-.+|reverse|root|round-half-to-even|" +
    "static-base-uri|string-join|string-to-codepoints|subsequence|tokenize|trace|unordered|zero-or-one|" +
    "current-.+|adjust-.+|.+-from-.+|namespace-uri-for-prefix|(?:fn|xs):.+)$",
);

const XPATH_1_REPLACEMENTS = new Map([
  ["ends-with", "substring(@a, string-length(@a) - string-length('x') + 1) = 'x'"],
  ["matches", "contains() or starts-with()"],
  ["lower-case", "translate(@a, 'ABC…', 'abc…')"],
  ["upper-case", "translate(@a, 'abc…', 'ABC…')"],
]);

/** Checks a call against the functions that the driver's engine has. */
export function checkCall(name: string, args: Expr[], at: number, dialect: Dialect): Call {
  const signature = CORE.get(name) ?? (dialect.extensions?.includes(name) ? EXTENSIONS.get(name) : undefined);
  if (!signature) throw unknownFunction(name, at, dialect);
  const [returns, minArgs, maxArgs] = signature;
  if (args.length < minArgs || args.length > maxArgs) {
    const takesCollation = dialect.version2 && args.length === 3 && /^contains|-with$|^substring-/.test(name);
    if (takesCollation) throw unchecked("The local engine lacks XPath 2.0 collations");
    const count = minArgs === maxArgs
      ? minArgs
      : maxArgs === Infinity
      ? `${minArgs} or more`
      : `${minArgs} or ${maxArgs}`;
    throw invalidAt(at, `${name}() takes ${count} argument${count === 1 ? "" : "s"}, not ${args.length}`);
  }
  if (NODE_SET_FUNCTIONS.includes(name) && args.some((arg) => inferType(arg) !== "nodes")) {
    if (dialect.version2) throw unchecked(`The local engine evaluates ${name}() on paths only`);
    throw invalidAt(at, `${name}() takes a path`);
  }
  // A pattern read from the screen could be a password, and would be echoed in a message.
  if (name === "matches" && args[1].kind !== "literal") {
    throw unchecked("The local engine evaluates matches() only with a literal pattern");
  }
  return { kind: "call", name, args, returns, at };
}

function unknownFunction(name: string, at: number, dialect: Dialect): Error {
  const isVersion2 = EXTENSIONS.has(name) || VERSION_2_FUNCTION.test(name);
  if (CORE_NOT_EVALUATED.includes(name) || dialect.deviceOnly?.includes(name) || (isVersion2 && dialect.version2)) {
    return unchecked(`The local engine does not evaluate ${quotePiece(`${name}()`)} for ${dialect.name}`);
  }
  if (isVersion2) {
    const fix = XPATH_1_REPLACEMENTS.has(name) ? `. Use ${XPATH_1_REPLACEMENTS.get(name)}` : "";
    return invalidAt(at, `${quotePiece(`${name}()`)} is XPath 2.0, and ${dialect.name} has XPath 1.0${fix}`);
  }
  const simplify = (spelling: string): string => spelling.toLowerCase().replace(/[-_s]/g, "");
  const meant = [...CORE.keys(), ...dialect.extensions ?? []].find((known) => simplify(known) === simplify(name));
  return invalidAt(at, `XPath has no function ${quotePiece(name)}${meant ? `. Use ${meant}()` : ""}`);
}
