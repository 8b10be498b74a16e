// Finds a web control that shows a new state only through its class or its inline style.
//
// Input: a diff that shows no change, read some seconds after an action, when a ripple or a pressed look has faded.
// Output: a control whose class is different, or one of two controls whose inline styles have both changed.
//
// Example: a tap on "Week" moves the class `css-1x9f` from "Day" to "Week". No text or attribute names the state.
import type { UiElement } from "../core/element.ts";
import { partsOf } from "./control.ts";
import type { Diff } from "./diff.ts";
import { listControls } from "./outline.ts";
import type { Screen } from "./screen.ts";

/** Any tap leaves classes like these behind, even a tap that does nothing. */
const POINTER_CLASS = /focus|hover|ripple|touched|waves/i;

/** The classes of a control's parts, and of a wrapper that holds nothing else. */
function readClasses(screen: Screen, control: UiElement): string {
  const parts = partsOf(screen, control);
  const { parent } = parts[0];
  return [...parent?.children.length === 1 ? [parent] : [], ...parts]
    .flatMap(({ attrs }) => attrs.class?.split(/\s+/) ?? [])
    .filter((name) => name !== "" && !POINTER_CLASS.test(name)).sort().join(" ");
}

export function findRestyled({ before, after }: Diff): UiElement | undefined {
  if (!after.screen.all[0].live) return undefined;
  const earlier = new Map(listControls(before.screen).map((control) => [before.refOf(control), control]));
  const pairs = listControls(after.screen).filter(({ editable }) => !editable).flatMap((now) => {
    const old = earlier.get(after.refOf(now));
    return old ? [{ old, now }] : [];
  });
  const reclassed = pairs.filter(({ old, now }) => readClasses(before.screen, old) !== readClasses(after.screen, now));
  // A script may style the one control that the pointer is over, so a single new inline style proves nothing.
  const styled = pairs.filter(({ old, now }) => old.attrs.style !== now.attrs.style);
  const changed = reclassed.length > 0 || styled.length < 2 ? reclassed : styled;
  return (changed.find(({ now }) => now.focused) ?? changed[0])?.now;
}
