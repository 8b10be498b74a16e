import type { Facts, UiElement } from "../../../core/element.ts";
import { firstOf, plural } from "../../../core/text.ts";
import { factsOf } from "../../../screen/control.ts";
import { type Change, type Diff, isChange } from "../../../screen/diff.ts";
import { listedElements } from "../../../screen/outline.ts";
import type { View } from "../../../screen/refs.ts";
import { fieldsText, lineInRow, lineOf, statesOf } from "./tree.ts";

/** The most telling elements, in screen order: what can be read or used comes before bare containers. */
function sample(view: View, title: string, elements: UiElement[], most: number, withRows = false): string[] {
  if (elements.length === 0) return [];
  const merit = ({ fields, actionable, region }: Facts) =>
    region === "modal" || region === "keyboard"
      ? 3
      : fields.some(({ kind }) => kind !== "id")
      ? 2
      : Number(actionable && fields.length > 0);
  const byMerit = elements.toSorted((a, b) => merit(factsOf(view.screen, b)) - merit(factsOf(view.screen, a)));
  // An icon or a button says little without its row.
  const lines = byMerit.slice(0, most).sort((a, b) => a.node - b.node)
    .map((element) =>
      withRows || !listedElements(view.screen).has(element) ? lineInRow(view, element) : lineOf(view, element, 60)
    );
  return [`${title} (${elements.length}):`, ...firstOf(lines, most, elements.length).map((line) => `  ${line}`)];
}

function changeLine({ before, after }: Diff, [old, now]: Change): string {
  const [oldFields, newFields] = [factsOf(before.screen, old).fields, factsOf(after.screen, now).fields];
  const differing = oldFields.filter(({ attr, value }) => !newFields.some((f) => f.attr === attr && f.value === value));
  const [oldStates, newStates] = [statesOf(before.screen, old), statesOf(after.screen, now)];
  const was = [
    before.refOf(old) === after.refOf(now) ? "" : before.refOf(old),
    fieldsText(before.screen, differing, 60) ||
    (oldFields.length < newFields.length ? "empty" : ""),
    ...oldStates.filter((state) => !newStates.includes(state)),
    ...newStates.filter((state) => /^(dis|sel|foc)/.test(state) && !oldStates.includes(state)).map((state) =>
      `not ${state}`
    ),
  ].filter(Boolean).join(", ");
  return `${lineOf(after, now, 60)} (was ${was || "different"})`;
}

export function diffLines(diff: Diff): string[] {
  const { before, after, appeared, went, changed, moved, ticked, focused } = diff;
  const changes = firstOf(changed.slice(0, 8).map((pair) => changeLine(diff, pair)), 8, changed.length);
  const quiet = !isChange(diff);
  return [
    ...changed.length > 0 ? [`Changed (${changed.length}):`, ...changes.map((line) => `  ${line}`)] : [],
    ...sample(after, "Appeared", appeared, 14),
    ...sample(before, "Went", went, 4),
    ...appeared.length === 0 ? sample(after, "Changed off-screen", diff.offscreen, 4) : [],
    ...sample(after, "New refs, since the text around them changed", diff.renewed, 8, true),
    ...moved.length > 0 ? [`Moved: ${plural(moved.length, "element")}`] : [],
    ...quiet && focused ? [`Only the focus moved, to ${lineOf(after, focused, 60)}`] : [],
    ...quiet && ticked.length > 0 ? [`Ignored as a clock: ${changeLine(diff, ticked[0])}`] : [],
  ];
}
