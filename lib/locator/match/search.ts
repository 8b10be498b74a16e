// Finds elements by what a user typed in place of a locator: a text such as `Sign in`, or a `key=value` pair copied
// from the printed tree.
import { isInControl, isInside, MASK, selfOrAncestor, type UiElement } from "../../core/element.ts";
import { localId } from "../../core/naming.ts";
import { fold } from "../../core/text.ts";
import { displayed, perScreen, type Screen } from "../../screen/screen.ts";
import { CodedProblem } from "../cause.ts";
import type { Pair, Search } from "../syntax/target.ts";

/** Returns the elements whose line in the printed tree has this `key=value`. */
export function findPair({ key, value, isCut }: Pair, screen: Screen): UiElement[] {
  const equals = (text: string) => isCut ? text.startsWith(value) : text === value;
  return screen.elements.filter((element) =>
    key.split("+").every((wanted) =>
      element.fields.some((field) => {
        const [shownKey, shownValue] = displayed(screen, field);
        return (shownKey === wanted && equals(shownValue)) || (field.attr === wanted && equals(field.value));
      })
    )
  );
}

const foldedTexts = perScreen(({ elements }) =>
  elements.flatMap((element) =>
    element.fields.filter(({ value }) => value !== MASK).map(({ kind, value }) => {
      const text = kind === "id" ? localId(value) : value;
      return { element, text, folded: fold(text), isId: kind === "id" };
    })
  )
);

/** Returns the elements that pass the test, or all of them if none does. */
function preferPassing(elements: UiElement[], test: (element: UiElement) => boolean): UiElement[] {
  const passing = elements.filter(test);
  return passing.length > 0 ? passing : elements;
}

/**
 * Reduces each group of nested matches to one element: the innermost match, or the control around it if that matches
 * too. For example, a "Save" button that contains a "Save" text counts once, as the button.
 */
function collapseNested(matches: UiElement[]): UiElement[] {
  const matched = new Set(matches);
  const leaves = matches.filter((element, i) => !matches[i + 1] || !isInside(matches[i + 1], element));
  return [...new Set(leaves.map((leaf) => selfOrAncestor(leaf, (up) => up.actionable && matched.has(up)) ?? leaf))];
}

/**
 * Which part of a label a text may match. Actions use `start`, the label's first words, so that "Save" does not tap
 * "Don't save".
 */
export type TextMatch = "whole" | "start" | "anywhere";

function matchesPartly(label: string, text: string, textMatch: TextMatch): boolean {
  if (textMatch === "anywhere") return label.includes(text);
  return textMatch === "start" && label.startsWith(text) && !/[a-z\d]/.test(label[text.length]);
}

/**
 * Searches for a text at four levels, and returns the best level that has a match:
 * 1. A label that equals the text.
 * 2. A label that equals the text apart from case, accents and spacing.
 * 3. An id that equals the text in the same way.
 * 4. A label that matches in part, as far as `textMatch` allows.
 *
 * Among the first three levels, a visible match beats a hidden one.
 */
export function searchText(wanted: string, screen: Screen, textMatch: TextMatch): UiElement[] {
  const folded = fold(wanted);
  const texts = foldedTexts(screen);
  const levels = [
    texts.filter(({ text, isId }) => !isId && text === wanted),
    texts.filter((entry) => !entry.isId && entry.folded === folded && folded !== ""),
    texts.filter((entry) => entry.isId && entry.folded === folded),
    texts.filter((entry) => !entry.isId && folded !== "" && matchesPartly(entry.folded, folded, textMatch)),
  ].map((entries) => [...new Set(entries.map(({ element }) => element))]);
  // A whole match that is hidden beats a partial match that is visible, so "Item 4" does not find "Item 40".
  const best = levels.slice(0, -1).find((level) => level.some(({ visible }) => visible)) ??
    levels.find((level) => level.length > 0) ?? [];
  return collapseNested(preferPassing(best, ({ visible }) => visible));
}

/**
 * Searches for a `key=value` pair from the printed tree, and then for plain text. Input that looks like code or a
 * locator strategy is never searched for as text: it throws.
 */
export function findText(
  search: Search & { kind: "text" | "unreadable" },
  screen: Screen,
  textMatch: TextMatch,
): UiElement[] {
  const { pair } = search;
  const paired = pair && (pair.isCut || pair.key.toLowerCase() !== "text") ? findPair(pair, screen) : [];
  if (paired.length > 0) return collapseNested(paired);
  if (search.kind === "text") return searchText(search.text, screen, textMatch);
  throw new CodedProblem(search.cause.kind === "device_strategy" ? "unchecked" : "invalid", search.cause);
}

/** Prefers the matches that are in a control. A tap on "Sign in" means the button, not a heading with that text. */
export function preferControls(elements: UiElement[]): UiElement[] {
  return preferPassing(elements, isInControl);
}
