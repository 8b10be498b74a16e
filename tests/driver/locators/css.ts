// Translates CSS selectors to XPath. It supports what the web view's page needs: tags, ids, classes, attributes,
// positions, and the child and descendant combinators.
import { Scanner } from "./scanner.ts";

const literal = (value) => value.includes('"') ? `'${value}'` : `"${value}"`;

function parseCondition(scanner) {
  let match;
  if ((match = scanner.take(/#([\w-]+)/))) return `@id="${match[1]}"`;
  if ((match = scanner.take(/\.([\w-]+)/))) return `contains(concat(" ", @class, " "), " ${match[1]} ")`;
  if ((match = scanner.take(/\[([\w-]+)\]/))) return `@${match[1]}`;
  if ((match = scanner.take(/\[([\w-]+)=(["']?)(.*?)\2\]/))) return `@${match[1]}=${literal(match[3])}`;
  if ((match = scanner.take(/:nth-child\((\d+)\)/))) return `count(preceding-sibling::*)=${match[1] - 1}`;
}

function parseCompound(scanner) {
  const before = scanner.rest;
  const tag = scanner.take(/[a-z][\w-]*|\*/i)?.[0].toLowerCase() ?? "*";
  let step = tag;
  for (;;) {
    const ofType = scanner.take(/:nth-of-type\((\d+)\)/);
    const condition = ofType ? `count(preceding-sibling::${tag})=${ofType[1] - 1}` : parseCondition(scanner);
    if (!condition) break;
    step += `[${condition}]`;
  }
  if (scanner.rest === before) throw new SyntaxError(`Cannot read the selector at "${before}"`);
  return step;
}

export function cssToXPath(selector) {
  const scanner = new Scanner(selector.trim());
  let path = `//${parseCompound(scanner)}`;
  while (scanner.rest) {
    const combinator = scanner.expect(/\s*[>,]\s*|\s+/)[0].trim();
    path += { ">": "/", ",": " | //", "": "//" }[combinator] + parseCompound(scanner);
  }
  return path;
}
