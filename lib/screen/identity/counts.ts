// Tells a count, which our action may change while the page stays the same, from a number that says which item the page
// shows.
//
// "Guests: 1", "Cart (1)", "1 item", "$5" and a bare "1" are counts. "Order 12", "Room 4", "3 of 10" and "12 March" name
// an item, so a button beside them is another item's button once they change. A number such as that of "Guests 1" could
// be either, and is taken for a count only after a tap on a stepper.
import type { Facts } from "../../core/element.ts";
import { volatileSign } from "../../core/naming.ts";
import { setsANumber } from "../../platform/roles.ts";

/** A number after one of these words names an item, whatever stands between the two: "Order: 12", "Ticket (12)". */
const ITEM_WORD = "(?:#|№|\\b(?:no|nr|id|ref|order|invoice|ticket|booking|case|question|page|step))";
const ITEM_NUMBER = new RegExp(`${ITEM_WORD}[\\s.:#(]*\\d`, "i");
const ENDS_IN_ITEM_WORD = new RegExp(`${ITEM_WORD}[\\s.:#]*$`, "i");

const COUNT = new RegExp(
  [
    /^[\s\d.,+-]+$/u,
    /\p{Sc}\s?[\d.,]+|[\d.,]+\s?(\p{Sc}|%|°|USD\b|EUR\b|GBP\b)/u,
    /\(\d+\+?\)/u,
    /(?<=[:：•·|]\s?)[\d.,]+\+?$/u,
    /(?<=^|[:,•·|(]\s?)[\d.,]+(?= ?(?!of\b)\p{Ll})/u,
  ].map(({ source }) => source).join("|"),
  "gmu",
);
/** The parts of a text that change with a switch, and the punctuation that changes with a number. */
const STATE_OR_PUNCTUATION = /\b(on|off)\b|[^\p{L}\d]/giu;

const STEPPER_NAME = /^\s*[-+−–＋－]\s*\d*\s*$|(in|de)cre(ase|ment)|(?<![a-z])(plus|minus|stepper)/i;

/** True for a control whose purpose is to change a number: a plus or minus button, or a slider. */
export function isStepper({ role, fields }: Facts, cssClass = ""): boolean {
  return setsANumber({ role }) ||
    [cssClass, ...fields.map(({ value }) => value)].some((name) =>
      STEPPER_NAME.test(name.replace(/([a-z])([A-Z])/g, "$1 $2"))
    );
}

/**
 * Returns the text without what any action may change, and without what a stepper may change. `previous` is the text
 * before it, since a toolkit may write "Order" and "12" as two elements.
 */
export function removeCounts(text: string, previous: string): { afterAction: string; afterStepper: string } {
  const sign = volatileSign(text.trim());
  const namesAnItem = sign === "number" || ITEM_NUMBER.test(text) ||
    (/^\s*\d/.test(text) && ENDS_IN_ITEM_WORD.test(previous));
  const afterAction = (namesAnItem || sign === "date" ? text : text.replace(COUNT, "")).replace(
    STATE_OR_PUNCTUATION,
    "",
  );
  return { afterAction, afterStepper: namesAnItem ? afterAction : afterAction.replace(/\d/g, "") };
}
