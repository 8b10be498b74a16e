// Parses code with tree-sitter, and is the only file that imports it. The runtime and each grammar are unpacked when a
// file first needs them.
import { Buffer } from "node:buffer";
import { brotliDecompressSync } from "node:zlib";
import { Language, Parser, type TreeCursor } from "web-tree-sitter";
import { cached, once } from "../../core/collections.ts";

export type Grammar = () => Promise<{ BROTLI_BASE64: string }>;

/** Characters that the grammars reject: a lone CR, a byte order mark, and the Ctrl-Z that DOS tools leave. */
// deno-lint-ignore no-control-regex
const UNPARSABLE_CHARACTERS = /\r(?!\n)|(?<=^\ufeff?)\ufeff|\x1a$/g;
/** How many lines with syntax errors are left out of one file. */
const MAX_BAD_LINES = 3;

/** A copy of a named node, or of a token that is a field. Copying lets us free the parser's memory at once. */
export class SyntaxNode {
  readonly children: SyntaxNode[] = [];

  constructor(readonly type: string, readonly field: string | null, readonly at: number, readonly end: number) {}

  /** The first child that has this field name, or else the first child of this type. */
  get(name: string): SyntaxNode | undefined {
    return this.children.find(({ field }) => field === name) ?? this.children.find(({ type }) => type === name);
  }

  all(name: string): SyntaxNode[] {
    return this.children.filter(({ field, type }) => field === name || type === name);
  }
}

async function unpack(grammar: Grammar): Promise<Uint8Array<ArrayBuffer>> {
  return new Uint8Array(brotliDecompressSync(Buffer.from((await grammar()).BROTLI_BASE64, "base64")));
}

const startRuntime = once(async () => {
  const wasmBinary = await unpack(() => import("./wasm/runtime.ts"));
  await Parser.init({ wasmBinary, locateFile: (name: string) => name });
});

const parsers = new Map<Grammar, Promise<Parser>>();

async function newParser(grammar: Grammar): Promise<Parser> {
  await startRuntime();
  return new Parser().setLanguage(await Language.load(await unpack(grammar)));
}

/** Copies the tree without its comments. It uses no recursion, so that deep nesting cannot overflow the stack. */
function copyTree(cursor: TreeCursor, { types, fields }: Language): SyntaxNode {
  const root = new SyntaxNode(cursor.nodeType, null, cursor.startIndex, cursor.endIndex);
  const path = cursor.gotoFirstChild() ? [root] : [];
  while (path.length > 0) {
    const type = types[cursor.nodeTypeId] ?? "ERROR";
    const field = fields[cursor.currentFieldId];
    if ((field || cursor.nodeIsNamed) && !type.endsWith("comment")) {
      const node = new SyntaxNode(type, field, cursor.startIndex, cursor.endIndex);
      path.at(-1)!.children.push(node);
      if (cursor.gotoFirstChild()) {
        path.push(node);
        continue;
      }
    }
    while (path.length > 0 && !cursor.gotoNextSibling()) {
      cursor.gotoParent();
      path.pop();
    }
  }
  return root;
}

export interface Parsed {
  root: SyntaxNode;
  /** The offset of the first syntax error. */
  errorAt?: number;
}

function parseOnce(text: string, parser: Parser): Parsed {
  const tree = parser.parse(text)!;
  const cursor = tree.walk();
  try {
    let faulty = tree.rootNode.hasError ? tree.rootNode : undefined;
    for (let inner = faulty; inner; inner = inner.children.find((child) => child.hasError)) faulty = inner;
    return { root: copyTree(cursor, parser.language!), errorAt: faulty?.startIndex };
  } finally {
    cursor.delete();
    tree.delete();
  }
}

/** Returns the longest stretch of code that the grammar could not parse. */
function findLongestError(node: SyntaxNode): SyntaxNode | undefined {
  if (node.type === "ERROR") return node;
  return node.children.map(findLongestError).reduce((a, b) => lengthOf(b) > lengthOf(a) ? b : a, undefined);
}

const lengthOf = (node?: SyntaxNode) => node ? node.end - node.at : 0;

/**
 * One unclosed bracket can turn the rest of a file into an error. This blanks the line where such an error starts and
 * parses again, for as long as that makes the error shorter.
 */
function reparseWithoutBadLines(text: string, first: SyntaxNode, parser: Parser): SyntaxNode {
  let root = first;
  for (let tries = 0, error = findLongestError(root); error && tries < MAX_BAD_LINES; tries++) {
    const lineEnd = text.indexOf("\n", error.at);
    if (lineEnd < 0 || error.end <= lineEnd + 1) break;
    text = text.slice(0, error.at) + " ".repeat(lineEnd - error.at) + text.slice(lineEnd);
    const retried = parseOnce(text, parser).root;
    const remaining = findLongestError(retried);
    if (lengthOf(remaining) >= error.end - lineEnd - 1) break;
    root = retried;
    error = remaining;
  }
  return root;
}

export async function parse(source: string, grammar: Grammar): Promise<Parsed> {
  const parser = await cached(parsers, grammar, newParser);
  const text = source.replace(UNPARSABLE_CHARACTERS, "\n");
  const { root, errorAt } = parseOnce(text, parser);
  return { root: errorAt === undefined ? root : reparseWithoutBadLines(text, root, parser), errorAt };
}
