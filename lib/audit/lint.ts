// Lists the faults that make a screen hard to test and hard to use. Only the app's developer can fix them.
import { fieldOf, isInside, type UiElement } from "../core/element.ts";
import { needsTestId } from "../locator/suggest/suggest.ts";
import { controlOf, factsOf } from "../screen/control.ts";
import { listControls } from "../screen/outline.ts";
import { isInList, subtreeLabels } from "../screen/rows.ts";
import type { Screen } from "../screen/screen.ts";

export type LintIssue =
  | { code: "no_name" | "no_stable_locator"; controls: [UiElement] }
  | { code: "shared_id"; controls: UiElement[]; id: string };

/** True when a screen reader has something to say: the control's label, a text inside it, or a field's hint. */
function hasName(control: UiElement, screen: Screen): boolean {
  const { fields, editable, parts: [outermost] } = controlOf(screen, control)!;
  const isSpoken = ({ kind, value }: (typeof fields)[0]) =>
    /[\p{L}\p{N}\p{S}\p{P}]/u.test(value) && (kind === "label" || (editable && kind === "value"));
  return fields.some(isSpoken) || /[\p{L}\p{N}]/u.test(subtreeLabels(screen)[outermost.node] ?? "");
}

/** The rows of a list are meant to repeat their ids, so controls in a list are left out. */
function findSharedIds(controls: UiElement[], screen: Screen): LintIssue[] {
  const idOf = (control: UiElement) => fieldOf(factsOf(screen, control), "id")?.value;
  const byId = Map.groupBy(controls.filter((control) => !isInList(control)), idOf);
  return [...byId].flatMap(([id, all]): LintIssue[] => {
    // A wrapper that has the same id as the control inside it does not count as a second control.
    const distinct = all.filter((control, i) => !all[i + 1] || !isInside(all[i + 1], control));
    return id !== undefined && distinct.length > 1 ? [{ code: "shared_id", controls: distinct, id }] : [];
  });
}

export function lintScreen(screen: Screen): LintIssue[] {
  const controls = listControls(screen);
  const report = (code: "no_name" | "no_stable_locator", test: (control: UiElement) => boolean) =>
    controls.filter(test).map((control): LintIssue => ({ code, controls: [control] }));
  return [
    ...report("no_name", (control) => !hasName(control, screen)),
    ...findSharedIds(controls, screen),
    ...report("no_stable_locator", (control) => needsTestId(control, screen)),
  ];
}
