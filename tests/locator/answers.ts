// Small screens, and a one-line description of the answer that a locator gets on them.
import { checkLocator } from "../../lib/locator/check.ts";
import { printLocator } from "../../lib/locator/syntax/target.ts";
import { parseScreen } from "../../lib/screen/parse.ts";
import { assertEquals } from "../support/assert.ts";
import { android, viewOf, widget } from "../support/screens.ts";

export const text = (label, attrs = {}) => widget("TextView", { text: label, y: 900, ...attrs });
export const button = (label, attrs = {}, ...children) =>
  widget("Button", { text: label, y: 1200, ...attrs }, ...children);
export const row = (title, ...children) =>
  widget("ListView", { y: 900 }, widget("LinearLayout", { y: 900 }, text(title), ...children));
export const shop = (...nodes) => android(button("Back"), button("Help"), ...nodes);
export const page = (html) => `<html><body><button>Back</button><button>Help</button>${html}</body></html>`;

/** Describes the answer in one line. */
export async function answer(locator, before, after) {
  const { verdict, repair, textChange, causes } = await checkLocator(
    locator,
    viewOf(after),
    before && parseScreen(before),
  );
  assertEquals(verdict, "missing");
  if (repair) return `repair ${printLocator(repair.locator)}`;
  if (!textChange) return causes[0]?.kind;
  assertEquals(causes[0].kind, "text_changed");
  return `${textChange.from} => ${textChange.to}: ${printLocator(textChange.locator)}`;
}
