// The edits that make one find send another locator.
import type { Locator, Using } from "../../core/locator.ts";
import type { Edit } from "../../locator/match/shared/parsed_query.ts";
import { CLIENT_NAMES } from "../../locator/syntax/clients.ts";
import { byShape } from "../../locator/syntax/shapes.ts";
import { type Expr, languageOf, type Name, type SelectorRules, sourceOf, type Text } from "../code/model.ts";
import type { Find } from "../finds/find.ts";
import { isTemplate } from "../finds/shapes.ts";
import { type Piece, textOf } from "../finds/strings.ts";
import type { Sharing } from "./sharing.ts";

/** Why a sure repair is not in the patch. */
export type Obstacle =
  | { code: "strategy_fixed" | "unwritable" | "unproven" | "not_read_back" | "other_platform" }
  | { code: "works_elsewhere"; screen: string }
  | { code: "shared"; with: Expr };

export interface Change {
  /** The literal or the name that is changed. */
  of: Expr;
  edits: Edit[];
}

/** Renames an old client's `find_element_by_id`. Not every kind of driver has the methods beyond Selenium's. */
function respellMethod(method: Name, using: Using): Edit[] | undefined {
  const [, start] = /^(.*elements?_?by_?)\w+$/i.exec(method.name) ?? [];
  if (!start || !["id", "xpath", "accessibility id"].includes(using)) return undefined;
  const word = using === "xpath" && languageOf(method).family !== "javascript"
    ? "XPath"
    : CLIENT_NAMES[using].csharp.split(".")[1];
  const text = start + (start.endsWith("_") ? CLIENT_NAMES[using].ruby : word);
  const isKnown = using !== "accessibility id" || start.endsWith("_") || sourceOf(method).text.includes(text);
  return isKnown ? [{ at: method.at, end: method.end, text }] : undefined;
}

function respellText(literal: Text, using: Using, isForAClient: boolean): Edit[] | undefined {
  const language = languageOf(literal);
  const word = literal.quote === ":" ? CLIENT_NAMES[using].ruby : using;
  // Words for strategies that no client is seen to take are the team's own, so only one that the file has is safe.
  const isKnown = isForAClient || literal.scope.module.texts.some(({ value }) => value === word);
  const edit = isKnown ? language.write(word, literal) : undefined;
  return edit && [edit];
}

function strategyChange({ spelling, site }: Find, using: Using, isUsed: boolean): Change | undefined {
  if (spelling.kind === "fixed" || spelling.kind === "selector") return undefined;
  const { expr: of } = spelling;
  let edits: Edit[] | undefined;
  if (spelling.kind === "name") {
    edits = respellMethod(spelling.expr, using) ?? languageOf(of).respell?.(spelling.expr, using);
  } else if (spelling.kind === "text") edits = respellText(spelling.expr, using, isUsed || site?.kind === "list");
  else {
    // A named argument of the team's own helper has the one name that the helper gives it.
    const text = isUsed || site?.kind !== "call" ? languageOf(of).keyFor?.(using, site!) : undefined;
    edits = text === undefined ? undefined : [{ at: of.key!.at, end: of.key!.end, text }];
  }
  return edits && { of, edits };
}

/** With the prefix as the file has it, if the client reads that back. */
function selectorFor({ pieces, locator: old }: Find, wanted: Locator, rules: SelectorRules): string | undefined {
  const written = textOf(pieces);
  const prefix = written.slice(0, written.lastIndexOf(old.value));
  return [prefix + wanted.value, rules.write(wanted)].find((text) => {
    const read = text === undefined ? undefined : rules.read(text);
    return read?.using === wanted.using && read.value === wanted.value;
  });
}

/** A number, or Robot's `${SPACE}`, is no literal to write a string into. */
function isEditable(piece: Piece): piece is Piece & { expr: Text } {
  const { expr, isCut } = piece;
  return expr.kind === "text" && !isCut && (expr.whole !== undefined || expr.quote !== "" || /[^\d ]/.test(expr.value));
}

/** `isUsed` when this find, or another of the same locator, is seen to reach a client. */
export function changesFor(find: Find, wanted: Locator, isUsed: boolean, sharing: Sharing): Change[] | Obstacle {
  const { pieces, spelling, locator: old } = find;
  const isSelector = spelling.kind === "selector";
  const strategy = wanted.using === old.using || isSelector ? undefined : strategyChange(find, wanted.using, isUsed);
  const text = isSelector ? selectorFor(find, wanted, spelling.rules) : wanted.value;
  if (text === undefined || (wanted.using !== old.using && !isSelector && !strategy)) return { code: "strategy_fixed" };
  const changes = strategy ? [strategy] : [];
  if (text === textOf(pieces)) return changes;
  // Code that fills in templates would fill this in.
  if (isTemplate(wanted.value)) return { code: "unwritable" };

  // A string that says what it is can only be used as a locator, wherever else it goes.
  const isOnlyALocator = isSelector
    ? pieces.length === 1 && text !== wanted.value || byShape(old.value)
    : !strategy && byShape(old.value);
  let obstacle: Obstacle = { code: wanted.using === old.using ? "unwritable" : "strategy_fixed" };
  const leastShared = pieces.filter(isEditable).reverse().sort((a, b) =>
    sharing.usersOf(a.expr).size - sharing.usersOf(b.expr).size
  );
  for (const piece of leastShared) {
    const at = pieces.indexOf(piece);
    const [before, after] = [textOf(pieces.slice(0, at)), textOf(pieces.slice(at + 1))];
    if (!text.startsWith(before) || !text.slice(before.length).endsWith(after)) continue;
    const other = isOnlyALocator ? undefined : sharing.otherUseOf(piece);
    const edit = languageOf(piece.expr).write(text.slice(before.length, text.length - after.length), piece.expr);
    if (edit && !other) return [...changes, { of: piece.expr, edits: [edit] }];
    obstacle = other ? { code: "shared", with: other } : { code: "unwritable" };
  }
  return obstacle;
}
