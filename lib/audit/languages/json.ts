// Reads JSON files, with comments and trailing commas. The document is declared as a variable with the file's name.
import { type Node, type ParseError, parseTree } from "jsonc-parser";
import { asUnits } from "../../core/escapes.ts";
import { Builder } from "../code/builder.ts";
import { escapeLiteral, replaceBody } from "../code/literals.ts";
import type { Expr, Language, Module } from "../code/model.ts";
import type { SourceFile } from "../source.ts";

function build({ type, offset, length, value, children = [] }: Node, builder: Builder): Expr {
  const span = { at: offset, end: offset + length };
  if (type === "string") return builder.text({ at: span.at + 1, end: span.end - 1 }, value, '"', span);
  if (type === "array" || type === "object") {
    return builder.group(type === "array" ? "list" : "table", span, children.map((child) => build(child, builder)));
  }
  const [key, item] = children;
  if (!item) return builder.unknown(span);
  return builder.keyed(build(item, builder), { at: key.offset + 1, end: key.offset + key.length - 1 }, key.value);
}

function read(source: SourceFile): Module {
  const builder = new Builder(source, json);
  const errors: ParseError[] = [];
  // A space in the place of the byte order mark keeps all offsets the same.
  const text = source.text.replace(/^\ufeff/, " ");
  const root = parseTree(text, errors, { allowTrailingComma: true, allowEmptyContent: true });
  if (root) builder.declare(builder.scope.name, build(root, builder));
  builder.module.errorAt = errors[0]?.offset;
  return builder.module;
}

export const json: Language = {
  extensions: ["json", "jsonc"],
  family: "data",
  read,
  write: (value, literal) => replaceBody(literal, escapeLiteral(value, literal, /"/, asUnits)),
};
