// What makes a screen hard to test and to use. Only the app's developer can put these right.
import { fieldOf, isInside, type UiElement } from "../core/element.ts";
import { needsTestId } from "../locator/suggest/suggest.ts";
import { controlOf, factsOf } from "../screen/control.ts";
import { controlsOf } from "../screen/outline.ts";
import { isInList, subtreeLabels } from "../screen/rows.ts";
import type { Screen } from "../screen/screen.ts";

export type Flaw =
  | { code: "no_name" | "no_stable_locator"; controls: [UiElement] }
  | { code: "shared_id"; controls: UiElement[]; id: string };

/** A screen reader speaks a control's own label, the texts inside it, or a field's hint. */
function hasName(control: UiElement, screen: Screen): boolean {
  const { fields, editable, parts: [outermost] } = controlOf(screen, control)!;
  const isSpoken = ({ kind, value }: (typeof fields)[0]) =>
    /[\p{L}\p{N}\p{S}\p{P}]/u.test(value) && (kind === "label" || (editable && kind === "value"));
  return fields.some(isSpoken) || /[\p{L}\p{N}]/u.test(subtreeLabels(screen)[outermost.node] ?? "");
}

export function lintScreen(screen: Screen): Flaw[] {
  const controls = controlsOf(screen);
  const idOf = (control: UiElement) => fieldOf(factsOf(screen, control), "id")?.value;
  const shared = [...Map.groupBy(controls.filter((control) => !isInList(control)), idOf)].flatMap(
    ([id, all]): Flaw[] => {
      // A wrapper that repeats the id of what it holds is the same control to a person.
      const own = all.filter((control, i) => !all[i + 1] || !isInside(all[i + 1], control));
      return id !== undefined && own.length > 1 ? [{ code: "shared_id", controls: own, id }] : [];
    },
  );
  const each = (code: "no_name" | "no_stable_locator", test: (control: UiElement) => boolean) =>
    controls.filter(test).map((control): Flaw => ({ code, controls: [control] }));
  return [
    ...each("no_name", (control) => !hasName(control, screen)),
    ...shared,
    ...each("no_stable_locator", (control) => needsTestId(control, screen)),
  ];
}
