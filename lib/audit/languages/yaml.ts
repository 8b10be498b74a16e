// Reads YAML files. They are parsed with tree-sitter, as code is, because the `yaml` package reads environment
// variables, which the sandbox does not permit.
import { asCodePoint } from "../../core/escapes.ts";
import {
  dedent,
  escapeLiteral,
  makeUnescape,
  needsNoEscapes,
  replaceBody,
  replaceWithDoubleQuoted,
} from "../code/literals.ts";
import type { Language } from "../code/model.ts";
import { readCode, type Rule, type Rules } from "../code/reader.ts";
import * as rule from "../code/rules.ts";

const grammar = () => import("../code/wasm/yaml.ts");

const unescapeDouble = makeUnescape({
  numeric: "xH{2}|uH{4}|UH{8}|0",
  letters: { a: "\x07", v: "\v", e: "\x1b", N: "\x85", _: "\xa0", L: "\u2028", P: "\u2029" },
});

/** YAML turns a line break inside a scalar into a space. */
const foldLines = (body: string) => body.replace(/(?<!\\)[ \t]*\n[ \t]*/g, " ");

function unescape(body: string, quote: string): string {
  if (quote === '"') return unescapeDouble(foldLines(body).replace(/(?<=\\\n)[ \t]+/g, ""));
  if (quote === "" || quote === "'") return quote ? foldLines(body).replaceAll("''", "'") : foldLines(body);
  const lines = dedent(body).trimEnd();
  return (quote.startsWith(">") ? foldLines(lines) : lines) + (quote.includes("-") ? "" : "\n");
}

const document: Rule = (node, reader) => reader.declare(reader.scope.name, reader.readAll(node.children).at(-1));

const RULES: Rules = {
  "document": document,
  "plain_scalar": rule.string(/^()/, unescape),
  "single_quote_scalar double_quote_scalar": rule.string(/^(.)/, unescape),
  "block_scalar": rule.string(/^[|>][-+\d]*()/, unescape),
  "block_node flow_node block_sequence_item": rule.last,
  "block_sequence flow_sequence": rule.list,
  "block_mapping flow_mapping": rule.table,
  "block_mapping_pair flow_pair": rule.entry("key", "value"),
};

/** Values that are read as the same string without quotes, both in block style and between brackets. */
const NEEDS_NO_QUOTES = /^(?!(true|false|yes|no|on|off|null|[yn])$)[\p{L}_/(](?:[^\s:#,[\]{}]|:(?=[\w/])| (?=\w))*$/iu;
/** More values that need no quotes in block style, where brackets and commas are not special: `//a[@b]`. */
const NEEDS_NO_QUOTES_IN_BLOCK = /^[a-z_]*=?[/(](?!.*(: | #))[^]*[^\s:]$/;

export const yaml: Language = {
  extensions: ["yaml", "yml"],
  family: "data",
  read: (source) => readCode(source, yaml, grammar, RULES),
  write(value, literal) {
    if (!value.isWellFormed()) return undefined;
    const { quote, parent, scope: { module: { source } } } = literal;
    const isInBlock = !/[[{]/.test(source.text[parent?.at ?? 0]);
    if (needsNoEscapes(value, literal)) {
      if (quote === "'") return replaceBody(literal, value.replaceAll("'", "''"));
      const isBare = NEEDS_NO_QUOTES.test(value) || (isInBlock && NEEDS_NO_QUOTES_IN_BLOCK.test(value));
      if (quote === "" && isBare) return replaceBody(literal, value);
    }
    return /^[|>]/.test(quote)
      ? undefined
      : replaceWithDoubleQuoted(literal, escapeLiteral(value, literal, /"/, asCodePoint));
  },
};
