// Writes what changed on the screen after an action.
import type { Facts, UiElement } from "../../../core/element.ts";
import { firstOf, indent, plural } from "../../../core/text.ts";
import { factsOf } from "../../../screen/control.ts";
import { type Change, type Diff, isChange } from "../../../screen/diff.ts";
import { listedElements } from "../../../screen/outline.ts";
import type { View } from "../../../screen/refs.ts";
import { elementLine, formatFields, lineInRow, listStates } from "./tree.ts";

/** The most elements that each section lists. */
const MAX_LISTED = { changed: 8, appeared: 14, went: 4, offscreen: 4, renewed: 8 };
const MAX_TEXT_LENGTH = 60;
/** A change to one of these states is written "was not …". "checked" needs no such form, as it has "unchecked". */
const NEGATED_STATES = new Set(["disabled", "selected", "focused"]);

/** A dialog or the keyboard matters most, then an element with text, then a control that has only an id. */
function rankImportance({ fields, actionable, region }: Facts): number {
  if (region === "modal" || region === "keyboard") return 3;
  if (fields.some(({ kind }) => kind !== "id")) return 2;
  return actionable && fields.length > 0 ? 1 : 0;
}

/** Writes a title, and the `max` most important elements in document order. */
function writeSection(view: View, title: string, elements: UiElement[], max: number, withRows = false): string[] {
  if (elements.length === 0) return [];
  const importanceOf = (element: UiElement) => rankImportance(factsOf(view.screen, element));
  const chosen = elements.toSorted((a, b) => importanceOf(b) - importanceOf(a)).slice(0, max);
  // An icon that the tree leaves out cannot be identified without the text of its row.
  const needsRow = (element: UiElement) => withRows || !listedElements(view.screen).has(element);
  const lines = chosen.sort((a, b) => a.node - b.node)
    .map((element) => needsRow(element) ? lineInRow(view, element) : elementLine(view, element, MAX_TEXT_LENGTH));
  return [`${title} (${elements.length}):`, ...firstOf(lines, max, elements.length).map(indent)];
}

/** Writes the element's new line, and what it was before: `e2 CheckBox checked (was unchecked)`. */
function changeLine({ before, after }: Diff, [old, now]: Change): string {
  const oldFields = factsOf(before.screen, old).fields;
  const newFields = factsOf(after.screen, now).fields;
  const differing = oldFields.filter(({ attr, value }) => !newFields.some((f) => f.attr === attr && f.value === value));
  const oldStates = listStates(before.screen, old);
  const newStates = listStates(after.screen, now);
  const was = [
    before.refOf(old) === after.refOf(now) ? "" : before.refOf(old),
    formatFields(before.screen, differing, MAX_TEXT_LENGTH) ||
    (oldFields.length < newFields.length ? "empty" : ""),
    ...oldStates.filter((state) => !newStates.includes(state)),
    ...newStates.filter((state) => NEGATED_STATES.has(state) && !oldStates.includes(state)).map((state) =>
      `not ${state}`
    ),
  ].filter(Boolean).join(", ");
  return `${elementLine(after, now, MAX_TEXT_LENGTH)} (was ${was || "different"})`;
}

export function diffLines(diff: Diff): string[] {
  const { before, after, appeared, went, changed, moved, clockTicks, focused } = diff;
  const changes = firstOf(
    changed.slice(0, MAX_LISTED.changed).map((pair) => changeLine(diff, pair)),
    MAX_LISTED.changed,
    changed.length,
  );
  const isUnchanged = !isChange(diff);
  return [
    ...changed.length > 0 ? [`Changed (${changed.length}):`, ...changes.map(indent)] : [],
    ...writeSection(after, "Appeared", appeared, MAX_LISTED.appeared),
    ...writeSection(before, "Disappeared", went, MAX_LISTED.went),
    ...appeared.length === 0 ? writeSection(after, "Changed off-screen", diff.offscreen, MAX_LISTED.offscreen) : [],
    ...writeSection(after, "New refs, since the text around them changed", diff.renewed, MAX_LISTED.renewed, true),
    ...moved.length > 0 ? [`Moved: ${plural(moved.length, "element")}`] : [],
    ...isUnchanged && focused ? [`Only the focus moved, to ${elementLine(after, focused, MAX_TEXT_LENGTH)}`] : [],
    ...isUnchanged && clockTicks.length > 0 ? [`Ignored as a clock: ${changeLine(diff, clockTicks[0])}`] : [],
  ];
}
