// The strings that an expression may be, each as the pieces that it is joined from.
import type { Call, Expr } from "../code/model.ts";
import { type Flow, isListLike, type Resolved } from "./flow.ts";

export interface Piece extends Resolved {
  /** Undefined for what is known only at run time. */
  text?: string;
  /** It is only a part of its literal's value, as on either side of a `%s`. */
  isCut?: boolean;
}

/** Branches multiply when they are joined. */
const MAX_STRINGS = 64;
const MAX_DEPTH = 20;

const FORMAT_FIELD = /%(?:(\d+)\$|\((\w+)\))?[sd]|\{(\w*)\}/g;

export const textOf = (pieces: Piece[]): string => pieces.map(({ text }) => text ?? "").join("");
export const isFixed = (pieces: Piece[]): boolean => pieces.every(({ text }) => text !== undefined);

function joinAll(choices: Piece[][][]): Piece[][] {
  return choices.reduce(
    (heads, tails) => heads.flatMap((head) => tails.map((tail) => [...head, ...tail])).slice(0, MAX_STRINGS),
    [[]],
  );
}

/** Cuts each piece at the matches of `pattern`, and puts what `fill` gives in their place. */
function filledIn(template: Piece[], pattern: RegExp, fill: (match: RegExpExecArray) => Piece[][]): Piece[][] {
  return joinAll(template.flatMap((piece) => {
    const matches = [...piece.text?.matchAll(pattern) ?? []];
    if (matches.length === 0) return [[[piece]]];
    return [...matches, undefined].flatMap((match, i) => {
      const from = i > 0 ? matches[i - 1].index + matches[i - 1][0].length : 0;
      return [
        [[{ ...piece, text: piece.text!.slice(from, match?.index), isCut: true }]],
        ...match ? [fill(match)] : [],
      ];
    });
  }));
}

function fromCall({ callee: { name, of }, items }: Call, strings: (expr: Expr) => Piece[][]): Piece[][] | undefined {
  if (/^(replace(All|First)?|g?sub)$/i.test(name) && of && items.length === 2) {
    const [sought] = strings(items[0]);
    if (!isFixed(sought) || textOf(sought) === "") return undefined;
    const pattern = new RegExp(textOf(sought).replace(/\W/g, "\\$&"), "g");
    return strings(of).flatMap((template) => filledIn(template, pattern, () => strings(items[1])));
  }
  if (/^concat$/i.test(name) && of?.kind !== "name") return of && joinAll([of, ...items].map(strings));
  if (!/^(format(ted)?|sprintf)$/i.test(name)) return undefined;
  const isStatic = !of || (of.kind === "name" && /^(String|string|MessageFormat|util)$/.test(of.name));
  const [template, ...given] = isStatic ? items : [of, ...items];
  const args = given.length === 1 && (isListLike(given[0]) || given[0].kind === "table")
    ? (given[0] as Call).items
    : given;
  return template && strings(template).flatMap((pieces) => {
    let next = 0;
    return filledIn(pieces, FORMAT_FIELD, ([, fromOne, percentKey, braceKey]) => {
      const key = percentKey ?? braceKey;
      const arg = fromOne ? args[Number(fromOne) - 1] : !key ? args[next++] : args[Number(key)] ??
        args.find((each) => each.key?.name === key);
      return strings(arg && !arg.isSpread ? arg : { ...template, kind: "unknown" });
    });
  });
}

export function foldStrings(from: Resolved, flow: Flow, depth = 0): Piece[][] {
  return flow.resolve(from).flatMap((at) => {
    const { expr } = at;
    if (expr.kind === "text") return [[{ ...at, text: expr.value }]];
    if (depth > MAX_DEPTH || at.via.includes(expr)) return [[at]];
    const strings = (part: Expr) => foldStrings({ ...at, expr: part, via: [...at.via, expr] }, flow, depth + 1);
    if (expr.kind === "join") return joinAll(expr.items.map(strings));
    return expr.kind === "call" && fromCall(expr, strings) || [[at]];
  });
}
