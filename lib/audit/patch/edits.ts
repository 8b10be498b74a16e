// Works out the edits that make one find send another locator.
//
// Input: a find in the test code, and the locator that it should send. Output: the edits, or the reason why there are
// none. Steps: change the strategy where the code names it, if it differs. Then choose one string literal that can
// take the whole change of value, preferring the literal that the fewest other locators use.
// Example: for `By.id(PACKAGE + "pay")` and the new id `shop:id/checkout`, only `"pay"` is edited.
import type { Locator, Using } from "../../core/locator.ts";
import type { Edit } from "../../locator/match/shared/parsed_query.ts";
import { CLIENT_NAMES } from "../../locator/syntax/clients.ts";
import { readByShape } from "../../locator/syntax/shapes.ts";
import { type Expr, languageOf, type Name, type SelectorRules, sourceOf, type Text } from "../code/model.ts";
import type { Find } from "../finds/find.ts";
import { isTemplate } from "../finds/shapes.ts";
import { type Piece, textOf } from "../finds/pieces.ts";
import type { Obstacle } from "./obstacle.ts";
import type { Sharing } from "./sharing.ts";

export interface Change {
  /** The literal or the name that is changed. */
  expr: Expr;
  edits: Edit[];
}

/** The strategies for which the older clients have a method of their own on every kind of driver. */
const STRATEGIES_WITH_A_METHOD: Using[] = ["id", "xpath", "accessibility id"];

/** Renames an older client's method, for example from `find_element_by_id` to `find_element_by_xpath`. */
function renameMethod(method: Name, using: Using): Edit[] | undefined {
  const [, start] = /^(.*elements?_?by_?)\w+$/i.exec(method.name) ?? [];
  if (!start || !STRATEGIES_WITH_A_METHOD.includes(using)) return undefined;
  const isSnakeCase = start.endsWith("_");
  const camelCaseWord = using === "xpath" && languageOf(method).family !== "javascript"
    ? "XPath"
    : CLIENT_NAMES[using].csharp.split(".")[1];
  const text = start + (isSnakeCase ? CLIENT_NAMES[using].ruby : camelCaseWord);
  // In Java and C#, the driver's declared type may lack `findElementByAccessibilityId`, unless the file already calls it.
  const isKnown = using !== "accessibility id" || isSnakeCase || sourceOf(method).text.includes(text);
  return isKnown ? [{ at: method.at, end: method.end, text }] : undefined;
}

/** Rewrites a strategy that is written as a string or a Ruby symbol, such as `"id"` or `:id`. */
function rewriteStrategyString(literal: Text, using: Using, reachesClient: boolean): Edit[] | undefined {
  const word = literal.quote === ":" ? CLIENT_NAMES[using].ruby : using;
  // If the string goes to the team's own helper, the helper may not know the new word. It must already be in the file.
  const isKnown = reachesClient || literal.scope.module.texts.some(({ value }) => value === word);
  const edit = isKnown ? languageOf(literal).write(word, literal) : undefined;
  return edit && [edit];
}

function changeStrategy({ spelling, site }: Find, using: Using, reachesClient: boolean): Change | undefined {
  if (spelling.kind === "fixed" || spelling.kind === "selector") return undefined;
  const { expr } = spelling;
  let edits: Edit[] | undefined;
  if (spelling.kind === "name") {
    edits = renameMethod(spelling.expr, using) ?? languageOf(expr).changeStrategy?.(spelling.expr, using);
  } else if (spelling.kind === "text") {
    edits = rewriteStrategyString(spelling.expr, using, reachesClient || site?.kind === "list");
  } else {
    // In `go(xpath: "…")`, the key is a parameter of the team's own helper, so it cannot be renamed.
    const text = reachesClient || site?.kind !== "call" ? languageOf(expr).keyFor?.(using, site!) : undefined;
    edits = text === undefined ? undefined : [{ at: expr.key!.at, end: expr.key!.end, text }];
  }
  return edits && { expr, edits };
}

/**
 * True when the code that reads this string is known to understand the new selector's prefix. A string in a data file
 * may go to any client or helper, and `accessibility_id=` means nothing to WebdriverIO. So if no find is seen to use
 * the string, another string in its file must already have the prefix.
 */
function isPrefixKnown({ site, pieces: [{ expr }] }: Find, prefix: string, rules: SelectorRules): boolean {
  if (site || languageOf(expr).selector === rules) return true;
  return expr.scope.module.texts.some(({ value }) => value.startsWith(prefix));
}

/** Writes the strategy and the value as one string, such as `~pay`, which the client reads back as that locator. */
function writeSelector(find: Find, wanted: Locator, rules: SelectorRules): string | undefined {
  const { pieces, locator: old } = find;
  const candidates: string[] = [];
  // The old prefix, or the lack of one, is kept only for the same strategy. A bare `"//Button"` that goes to a helper
  // is used as an XPath there, whatever shape its new value has.
  if (wanted.using === old.using) {
    const written = textOf(pieces);
    candidates.push(written.slice(0, written.lastIndexOf(old.value)) + wanted.value);
  }
  const fresh = rules.write(wanted);
  if (fresh !== undefined && isPrefixKnown(find, fresh.slice(0, fresh.length - wanted.value.length), rules)) {
    candidates.push(fresh);
  }
  return candidates.find((selector) => {
    const read = rules.read(selector);
    return read?.using === wanted.using && read.value === wanted.value;
  });
}

/** False for a number, for Robot's `${SPACE}`, and for the part of a format string on one side of a `%s`. */
function isEditable(piece: Piece): piece is Piece & { expr: Text } {
  const { expr, isPartOfLiteral } = piece;
  return expr.kind === "text" && !isPartOfLiteral &&
    (expr.whole !== undefined || expr.quote !== "" || /[^\d ]/.test(expr.value));
}

/** `reachesClient` is true when this find, or another find of the same locator, is seen to be given to a client. */
export function editFind(find: Find, wanted: Locator, reachesClient: boolean, sharing: Sharing): Change[] | Obstacle {
  const { pieces, spelling, locator: old } = find;
  const isSelector = spelling.kind === "selector";
  const needsStrategyChange = wanted.using !== old.using && !isSelector;
  const strategy = needsStrategyChange ? changeStrategy(find, wanted.using, reachesClient) : undefined;
  const text = isSelector ? writeSelector(find, wanted, spelling.rules) : wanted.value;
  if (text === undefined || (needsStrategyChange && !strategy)) return { code: "strategy_fixed" };
  const changes = strategy ? [strategy] : [];
  if (text === textOf(pieces)) return changes;
  // A value with `%s` or `{name}` in it would be filled in by code that treats locators as templates.
  if (isTemplate(wanted.value)) return { code: "unwritable" };

  // A string such as "~pay" or "//Button" is a locator in all its uses, so an assertion cannot depend on its value.
  const isOnlyALocator = isSelector
    ? pieces.length === 1 && text !== wanted.value || readByShape(old.value)
    : !strategy && readByShape(old.value);
  let obstacle: Obstacle = { code: wanted.using === old.using ? "unwritable" : "strategy_fixed" };
  const leastSharedFirst = pieces.filter(isEditable).reverse().sort((a, b) =>
    sharing.usersOf(a.expr).size - sharing.usersOf(b.expr).size
  );
  for (const piece of leastSharedFirst) {
    const at = pieces.indexOf(piece);
    const before = textOf(pieces.slice(0, at));
    const after = textOf(pieces.slice(at + 1));
    if (!text.startsWith(before) || !text.slice(before.length).endsWith(after)) continue;
    const otherUse = isOnlyALocator ? undefined : sharing.findOtherUse(piece);
    const edit = languageOf(piece.expr).write(text.slice(before.length, text.length - after.length), piece.expr);
    if (edit && !otherUse) return [...changes, { expr: piece.expr, edits: [edit] }];
    obstacle = otherUse ? { code: "shared", with: otherUse } : { code: "unwritable" };
  }
  return obstacle;
}
