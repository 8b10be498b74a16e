// Words one page object for Android and iOS: a class in the client's language, or without a language, a list.
import type { Call } from "../../../core/call.ts";
import { usageError } from "../../../core/errors.ts";
import type { Syntax } from "../../../core/locator.ts";
import { firstOf, indent, plural, quote } from "../../../core/text.ts";
import { ROW } from "../../../locator/suggest/page_object.ts";
import { buildSharedPageObject, type SharedEntry, type Side, sideOf, SIDES } from "../../../locator/suggest/pairing.ts";
import type { Screen } from "../../../screen/screen.ts";
import { canUseInClass, nameClass, writePageClass } from "../../code/page_class.ts";
import type { Reply } from "../wording.ts";
import { suggestionLines } from "./suggestion.ts";

const MAX_ROWS = 30;
const PLATFORM_NAMES: Record<Side, string> = { android: "Android", ios: "iOS" };

const listSides = (entry: SharedEntry) => SIDES.filter((side) => entry[side]);
const nameSides = (sides: Side[]) => sides.map((side) => PLATFORM_NAMES[side]).join(" and ");

/** A comment in the class holds none of the app's texts, since a text could end the comment. */
function writeRemark(entry: SharedEntry): string | undefined {
  const sides = listSides(entry);
  const byPosition = sides.filter((side) => entry[side]!.tier === "position");
  const sentences = [
    ...sides.length === 1 ? [`${nameSides(sides)} only.`] : [],
    ...byPosition.length > 0 ? [`Found by position on ${nameSides(byPosition)}: needs a test id.`] : [],
  ];
  return sentences.join(" ") || undefined;
}

function entryLines(entry: SharedEntry): string {
  const { name, android, ios, rows, pairedBy } = entry;
  const sides = listSides(entry);
  const locators = android === ios
    ? [`Both: ${suggestionLines(android!)}`]
    : sides.map((side) => `${PLATFORM_NAMES[side]}: ${suggestionLines(entry[side]!)}`);
  const rowLines = rows ? [`${ROW}: ${firstOf(rows.map((text) => quote(text)), MAX_ROWS).join(", ")}`] : [];
  const status = sides.length === 1 ? `${nameSides(sides)} only` : `same ${pairedBy}`;
  return [`${name} (${status})`, ...[...locators, ...rowLines].map(indent)].join("\n");
}

function summarise(entries: SharedEntry[]): string[] {
  const onBoth = entries.filter(({ android, ios }) => android && ios);
  const withOneLocator = onBoth.filter(({ android, ios }) => android === ios).length;
  const countOnly = (side: Side) => entries.filter((entry) => entry[side]).length - onBoth.length;
  return [
    `${plural(onBoth.length, "element")} on both platforms (${withOneLocator} with one locator), ` +
    `${countOnly("android")} on Android only, ${
      countOnly("ios")
    } on iOS only. Each locator is proven on its page source.`,
    ...onBoth.length < entries.length
      ? ["Elements are paired only by the same test id or label. To pair two others, give them the same test id."]
      : [],
    ...onBoth.length === 0 ? ["Nothing is paired: check that these are the same screen of the app."] : [],
  ];
}

function requireBothPlatforms(screens: Screen[]): Record<Side, Screen> {
  const [android, ios] = SIDES.map((side) => screens.find((screen) => sideOf(screen) === side));
  if (android && ios) return { android, ios };
  const given = screens.map(({ platform }) => platform.name).join(" and ");
  throw usageError(
    `One page object for two platforms needs a native screen of Android and one of iOS, but these are ${given}`,
    "save the same screen on the other platform, and give that file",
  );
}

/** The screens may be in either order. `path` is the file of the second screen, and gives the class its name. */
export async function sharedPageObjectReply(
  screens: [Screen, Screen],
  path: string,
  call: Call,
  syntax?: Syntax,
): Promise<Reply> {
  const entries = await buildSharedPageObject(
    requireBothPlatforms(screens),
    call,
    syntax && ((locator) => canUseInClass(locator, syntax)),
  );
  return {
    head: summarise(entries),
    lines: syntax ? writePageClass(nameClass(path), entries, syntax, writeRemark) : entries.map(entryLines),
  };
}
