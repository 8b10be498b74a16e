// What a repair may forgive: case, spacing, strategy, package, or one slip in a long value. Nothing else.
import { type Field, isInside, selfOrAncestor, type UiElement } from "../../core/element.ts";
import { localId } from "../../core/naming.ts";
import { fold } from "../../core/text.ts";
import { targetOf } from "../../screen/control.ts";
import type { Screen } from "../../screen/screen.ts";
import { isAnotherApp, packageOf } from "./scene.ts";
import { NOISE, slipsBetween, withoutSpacing, wordsOf } from "./words.ts";

/** In letters. In a shorter word, a changed letter often makes another word, as in `edit` and `exit`. */
const LONG_WORD = 6;
const LONG_VALUE = 7;

const plain = (text: string) => withoutSpacing(text).toLowerCase();

/** A word's first and last letters carry meaning, as in `Archive` and `Archived`, so a slip lies between them. */
function isSlip(wanted: string, real: string): boolean {
  const slips = slipsBetween(plain(fold(wanted)), plain(fold(real)));
  const ours = wordsOf(wanted).join("");
  const isLong = wordsOf(real).join("").length >= LONG_VALUE;
  // With no slip left, only accents differ.
  if (slips !== 1) return slips === 0 && isLong;
  const isWithinOneOf = (words: string[]) =>
    words.some((word, i) => {
      const [before, after] = [words.slice(0, i).join("") + word[0], word.at(-1) + words.slice(i + 1).join("")];
      const written = ours.slice(before.length - 1, ours.length - after.length + 1);
      const isWithin = ours.startsWith(before) && ours.endsWith(after) && written.length > 1 && written !== word;
      const isChanged = written.length === word.length && [...written].sort().join() !== [...word].sort().join();
      return isWithin && /^[a-z]+$/.test(written + word) && (word.length >= LONG_WORD || (isLong && !isChanged));
    });
  // A name such as YouTube is one word, and an id such as payNow is two.
  return isWithinOneOf(wordsOf(real)) || isWithinOneOf(wordsOf(real.toLowerCase()));
}

/** `btn_save` and `save_btn` are one name in two conventions. */
function isOtherConvention(wanted: string, id: string): boolean {
  const moves = (from: string[], to: string[]) =>
    NOISE.has(from[0]) && [...from.slice(1), from[0]].join() === to.join();
  const [ours, theirs] = [wordsOf(wanted), wordsOf(id)];
  return ours.length > 1 && ours.join("") === plain(wanted) && (moves(ours, theirs) || moves(theirs, ours));
}

/** True when `wanted`, asked of `askedAttr`, can only have meant this value. */
export function isForgiven(wanted: string, askedAttr: string | undefined, real: Field, screen: Screen): boolean {
  const app = packageOf(wanted);
  // Nobody gives a label a package, and another app's id names another element.
  if (
    app && (real.kind !== "id" || (app !== packageOf(real.value) && isAnotherApp(app, packageOf(real.value), screen)))
  ) {
    return false;
  }
  // What a field holds at the moment is not its name.
  if (real.kind === "value" && real.attr !== askedAttr) return false;
  const [ours, theirs] = [localId(wanted.trim()), localId(real.value)];
  if (plain(ours) === plain(theirs)) return plain(ours) !== "";
  return isSlip(ours, theirs) || (real.kind === "id" && isOtherConvention(ours, theirs));
}

/** A label and its control are one thing to a user, and so are an element and a wrapper that holds nothing else. */
export function isSameThing(a: UiElement, b: UiElement): boolean {
  const [outer, inner] = a.node < b.node ? [a, b] : [b, a];
  return a === b || isInside(inner, outer) && (
        selfOrAncestor(inner, ({ actionable }) => actionable) === outer ||
        inner.node - outer.node === inner.depth - outer.depth && inner.lastNode === outer.lastNode
      );
}

/** The first element, if all of them are one thing or parts of one control. */
export function theOnly(elements: UiElement[], screen: Screen): UiElement | undefined {
  const [first] = elements;
  return elements.every((each) => isSameThing(each, first) || targetOf(screen, each) === targetOf(screen, first))
    ? first
    : undefined;
}
