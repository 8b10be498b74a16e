// Reads Java's .properties files. Each key is declared as a variable of the file.
import { asUnits } from "../../core/escapes.ts";
import { Builder } from "../code/builder.ts";
import { escapeLiteral, makeUnescape, replaceBody } from "../code/literals.ts";
import { type Language, type Module, sourceOf } from "../code/model.ts";
import type { SourceFile } from "../source.ts";

const unescapeLine = makeUnescape({ numeric: "uH{4}", letters: { b: "b" } });
const unescape = (body: string) => unescapeLine(body.replace(/(?<=\\\n)[ \t\f]+/g, ""));

/** Matches a comment, or an entry with its key and value. A backslash continues the value on the next line. */
const ENTRY = /^[\ufeff \t]*(?:[#!].*|((?:\\.|[^\s=:\\])+)[ \t]*[=:]?[ \t]*((?:\\(?:\r\n|[^])|[^\r\n\\])*))/dgm;

function read(source: SourceFile): Module {
  const builder = new Builder(source, properties);
  for (const { 1: key, indices } of source.text.matchAll(ENTRY)) {
    if (key === undefined) continue;
    const [at, end] = indices![2]!;
    builder.declare(unescape(key), builder.literal({ at, end }, { quote: "", body: { at, end }, unescape }));
  }
  return builder.module;
}

export const properties: Language = {
  extensions: ["properties"],
  family: "data",
  read,
  write(value, literal) {
    // Java reads these files as Latin-1 by default, so a file that is all ASCII must stay so.
    const onlyAscii = !/[^\0-\x7f]/.test(sourceOf(literal).text);
    return replaceBody(literal, escapeLiteral(value, literal, /^[ =:]/, asUnits, onlyAscii));
  },
};
