// Judges a web page's id that contains a number. Does the number name the element, or does it count elements?
//
// UI libraries number their components as they load. The field that is `ion-input-4` in one run is `ion-input-2` in the
// next, and a test that uses the id then types into another field without failing.
//
// 1. Only the `id` and `name` of a web page are judged. A developer writes a test id or a native id by hand.
// 2. The number is a name if each id of the series is on an element that shows its number, as `digit_7` shows "7".
// 3. The number is a counter if the word next to it is only a type of widget: `alert-input-2-1`, `ui-id-3`, `v-12`.
// 4. One digit joined to another word is a name: `address2`. Any other number may follow an order: `product-42`.
import { type Field, labelOf, selfOrAncestor, type UiElement } from "../core/element.ts";
import { localId } from "../core/naming.ts";
import { perScreen, type Screen, subtreeOf } from "./screen.ts";

/** A `counter` is given out at run time. A `numbered` id may be a counter, a place in a list or a record's key. */
export type Numbering = "counter" | "numbered";

/** Words that say what type of widget an element is, and not what the element is for. */
const WIDGET_WORD = new RegExp(
  "^(input|field|text(area|field)?|sel(ect)?|combo|(text|combo|list|check)?box|chk|radio|toggle|switch|range|slider|" +
    "picker|datetime|button|btn|tab|label|lbl|opt(ion)?|menu|overlay|dialog|modal|popover|popup|accordion|group|" +
    "control|ctl|component|comp|widget|element|aria|gen|uid|idt|[a-z]{1,2})$",
);
/** One id may show its counter by chance, as `input-2` does on "Address line 2". This many ids do not. */
const MIN_COUNTER_LIKE_SERIES = 3;
/** A key of a keypad has at most this many descendants. */
const MAX_LABEL_NODES = 6;

/** A number that is not the middle or start of a word, as those in `i18n` and `2fa` are. */
const NUMBER = /\d+(?![a-z\d])/g;

function isFromWebPage({ attr, value }: Field, element: UiElement, screen: Screen): boolean {
  if (screen.platform.family === "web") return attr === "id" || attr === "name";
  // Android's native source shows the `id` of an element in a web view as a resource id without a package.
  return attr === "resource-id" && localId(value) === value &&
    selfOrAncestor(element, ({ region }) => region === "web view") !== undefined;
}

function hasWidgetWordByNumber(id: string): boolean {
  const words = id.replace(/([a-z])([A-Z])/g, "$1 $2").toLowerCase().match(/[a-z]+|\d+/g) ?? [];
  const isNumber = (word: string) => /^\d/.test(word);
  const first = words.findIndex(isNumber);
  return [words[first - 1], words.slice(first).find((word) => !isNumber(word))].some((word) =>
    word !== undefined && WIDGET_WORD.test(word)
  );
}

function showsItsNumber(id: string, element: UiElement, screen: Screen): boolean {
  const parts = element.lastNode - element.node <= MAX_LABEL_NODES ? subtreeOf(screen, element) : [element];
  const shown = parts.flatMap((part) => labelOf(part)?.match(/\d+/g) ?? []);
  return id.match(NUMBER)!.every((number) => shown.includes(number));
}

const seriesKey = ({ attr, value }: Field) => `${attr}=${value.replace(NUMBER, "#")}`;

/** For each series of ids that differ only in their numbers: its size, and whether every element shows its number. */
const seriesByKey = perScreen((screen) => {
  const series = new Map<string, { size: number; showsNumbers: boolean }>();
  for (const element of screen.elements) {
    for (const field of element.fields) {
      if (field.kind !== "id" || !field.value.match(NUMBER)) continue;
      const { size, showsNumbers } = series.get(seriesKey(field)) ?? { size: 0, showsNumbers: true };
      series.set(seriesKey(field), {
        size: size + 1,
        showsNumbers: showsNumbers && showsItsNumber(field.value, element, screen),
      });
    }
  }
  return series;
});

/** Returns undefined for an id that has no number, or whose number is a part of its name. */
export function judgeNumbering(field: Field, element: UiElement, screen: Screen): Numbering | undefined {
  const { attr, value } = field;
  // The options of a group often have their indexes as values.
  if (screen.platform.family === "web" && attr === "value" && /^\d+$/.test(value)) return "numbered";
  if (!value.match(NUMBER) || !isFromWebPage(field, element, screen)) return undefined;
  const series = seriesByKey(screen).get(seriesKey(field));
  // Libraries put a separator before a counter, or count past 9. A developer writes `input1` and `q2`.
  const endsInOneDigit = /^\D*[a-z][1-9]$/i.test(value);
  const isCounter = !endsInOneDigit && hasWidgetWordByNumber(value);
  if (series?.showsNumbers && (!isCounter || series.size >= MIN_COUNTER_LIKE_SERIES)) return undefined;
  if (isCounter) return "counter";
  // A form's server reads its fields by name, so a name such as `answer_3` does not change by itself.
  if (attr === "name") return undefined;
  return endsInOneDigit && !hasWidgetWordByNumber(value) ? undefined : "numbered";
}
