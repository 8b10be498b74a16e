// What the steps and the baseline add to a finding that says "missing".
import { selfOrAncestor } from "../../core/element.ts";
import { mayNeedScroll, obstacle } from "../../locator/diagnose/scene.ts";
import type { Cause } from "../../locator/cause.ts";
import type { Finding } from "../../locator/finding.ts";
import { listRowOf, subtreeLabels } from "../../screen/rows.ts";
import type { Screen } from "../../screen/screen.ts";
import { matchesOf, shows } from "../capture.ts";
import { type Baseline, likeness } from "../memory/baseline.ts";
import { type Find, findOf, type TestRecord } from "../record.ts";
import { elementOf, obstructionOf } from "./action.ts";
import type { RunCause } from "./cause.ts";

/** Below this, two screens are different ones, and not two versions of one. */
const SAME_SCREEN = 0.3;

/** The test's last tap, if its element is still there and either could not take it, or used to lead away. */
export async function deadStep(
  { steps }: TestRecord,
  screen: Screen,
  baseline?: Baseline,
): Promise<RunCause | undefined> {
  const step = steps.findLast(({ kind }) => kind === "interaction" || kind === "chore");
  if (!step || step.error || !/click|tap/i.test(step.verb)) return undefined;
  const element = await elementOf(step, screen);
  if (!element) return undefined;
  const found = obstructionOf(element, screen);
  // A dialog over it, or the keyboard over a field, is more likely what the tap opened.
  const isItsEffect = found?.why === "covered" && (found.cover.by.region !== "keyboard" || element.editable);
  const obstruction = isItsEffect ? undefined : found;
  const ledAway = baseline?.isAfterSameStep && likeness(baseline.screen, screen) < SAME_SCREEN &&
    !await shows(baseline.screen, findOf(step)!);
  // A button that was disabled by the tap itself looks the same, so that alone proves nothing.
  const couldNotLand = obstruction && obstruction.why !== "disabled";
  return ledAway || couldNotLand ? { kind: "dead_step", step, element, obstruction } : undefined;
}

/** A dialog or another app that is in front, and was not when the find worked. */
export function newObstacle(find: Find, screen: Screen, baseline?: Baseline): Cause | undefined {
  const [now] = obstacle([find.value], screen);
  if (now?.kind === "other_app") return now;
  return now?.kind === "dialog" && baseline && obstacle([find.value], baseline.screen)[0]?.kind !== now.kind
    ? now
    : undefined;
}

/** True when the element was in a part that scrolls, and that part now shows other things. */
export async function hasScrolledAway(
  find: Find,
  { closest }: Finding,
  screen: Screen,
  { screen: before }: Baseline,
): Promise<boolean> {
  const [old] = await matchesOf(find, before) ?? [];
  const scroller = old && selfOrAncestor(old, ({ scrollable }) => scrollable);
  if (!scroller || mayNeedScroll(screen).length === 0) return false;
  const title = subtreeLabels(before)[listRowOf(old)?.node ?? -1];
  const isRowGone = title !== undefined && !screen.elements.some(({ fields }) => fields.some((f) => f.value === title));
  return isRowGone || closest.length === 0;
}
