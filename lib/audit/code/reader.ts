// Turns a syntax tree into a Module. Each language has a table that says which rule reads each type of node.
import type { SourceFile } from "../source.ts";
import { Builder } from "./builder.ts";
import type { Expr, Language, Module } from "./model.ts";
import { type Grammar, parse, type SyntaxNode } from "./syntax_tree.ts";

/** Reads one node. It returns nothing for a statement, or for an expression that is not modelled. */
export type Rule = (node: SyntaxNode, reader: Reader) => Expr | void;

/** Each key lists node types, separated by spaces. For a node of any other type, only its children are read. */
export type Rules = Record<string, Rule>;

/** The node types of loops in all our grammars. Ruby loops with a block, as in `rows.each do |row|`. */
const LOOP = /^((enhanced_for|for|for_in|foreach|while|do|do_while)_statement|for|while|until|do_block)$/;

export class Reader extends Builder {
  constructor(source: SourceFile, language: Language, private readonly rules: Map<string, Rule>) {
    super(source, language);
  }

  /** `node` may be undefined, because a syntax error can leave out any child. */
  read(node: SyntaxNode | undefined): Expr {
    if (!node) return this.unknown({ at: 0, end: 0 });
    const outerLoopStart = this.loopStart;
    if (LOOP.test(node.type)) this.loopStart ??= node.at;
    const rule = this.rules.get(node.type);
    if (!rule) this.readAll(node.children);
    const expr = rule?.(node, this) ?? this.unknown(node);
    this.loopStart = outerLoopStart;
    return expr;
  }

  readAll(nodes: SyntaxNode[] = []): Expr[] {
    return nodes.map((node) => this.read(node));
  }
}

/**
 * A language may pass its own `text` to the parser, to work around a fault in its grammar. That text must have the
 * same offsets as the source, from which all values are read.
 */
export async function readCode(
  source: SourceFile,
  language: Language,
  grammar: Grammar,
  rules: Rules,
  text: string = source.text,
): Promise<Module> {
  const { root, errorAt } = await parse(text, grammar);
  const byType = Object.entries(rules).flatMap(([types, rule]) =>
    types.split(" ").map((type) => [type, rule] as const)
  );
  const reader = new Reader(source, language, new Map(byType));
  reader.read(root);
  reader.module.errorAt = errorAt;
  return reader.module;
}
