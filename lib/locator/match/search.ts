import { isInControl, isInside, MASK, selfOrAncestor, type UiElement } from "../../core/element.ts";
import { localId } from "../../core/naming.ts";
import { fold } from "../../core/text.ts";
import { displayed, perScreen, type Screen } from "../../screen/screen.ts";
import { CodedProblem } from "../cause.ts";
import type { Pair, Search } from "../syntax/target.ts";

/** The elements whose line in the tree has this `key=value`. */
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

/** Keeps what passes the test, unless nothing does. */
function preferring(elements: UiElement[], test: (element: UiElement) => boolean): UiElement[] {
  const passing = elements.filter(test);
  return passing.length > 0 ? passing : elements;
}

/** Of nested matches, one stands for all: the innermost, or the control around it that has the same text. */
function innermost(matches: UiElement[]): UiElement[] {
  const matched = new Set(matches);
  const leaves = matches.filter((element, i) => !matches[i + 1] || !isInside(matches[i + 1], element));
  return [...new Set(leaves.map((leaf) => selfOrAncestor(leaf, (up) => up.actionable && matched.has(up)) ?? leaf))];
}

/** How much of a label a text must give. An action takes only its first words: "Save" must not tap "Don't save". */
export type TextMatch = "whole" | "start" | "anywhere";

function givesEnough(label: string, text: string, textMatch: TextMatch): boolean {
  if (textMatch === "anywhere") return label.includes(text);
  return textMatch === "start" && label.startsWith(text) && !/[a-z\d]/.test(label[text.length]);
}

/** Prefers visible, then exact, then smallest, then actionable matches; tolerates case, accents and spacing. */
export function searchText(wanted: string, screen: Screen, textMatch: TextMatch): UiElement[] {
  const folded = fold(wanted);
  const texts = foldedTexts(screen);
  const levels = [
    texts.filter(({ text, isId }) => !isId && text === wanted),
    texts.filter((entry) => !entry.isId && entry.folded === folded && folded !== ""),
    texts.filter((entry) => entry.isId && entry.folded === folded),
    texts.filter((entry) => !entry.isId && folded !== "" && givesEnough(entry.folded, folded, textMatch)),
  ].map((entries) => [...new Set(entries.map(({ element }) => element))]);
  // A whole match off the screen beats a partial one on it: "Item 4" must not settle for "Item 40".
  const best = levels.slice(0, -1).find((level) => level.some(({ visible }) => visible)) ??
    levels.find((level) => level.length > 0) ?? [];
  return innermost(preferring(best, ({ visible }) => visible));
}

/** A pair from the tree, or else plain text. What looks like code or a strategy is never searched as text. */
export function findText(
  search: Search & { kind: "text" | "unreadable" },
  screen: Screen,
  textMatch: TextMatch,
): UiElement[] {
  const { pair } = search;
  const paired = pair && (pair.isCut || pair.key.toLowerCase() !== "text") ? findPair(pair, screen) : [];
  if (paired.length > 0) return innermost(paired);
  if (search.kind === "text") return searchText(search.text, screen, textMatch);
  throw new CodedProblem(search.cause.kind === "device_strategy" ? "unchecked" : "invalid", search.cause);
}

/** For an action: a button that says "Sign in" is meant, not the heading that says so too. */
export function preferControls(elements: UiElement[]): UiElement[] {
  return preferring(elements, isInControl);
}
