// Explains a failed find by the test's earlier steps and by the baseline, when the locator itself is not at fault.
import { matchElement } from "../../compare/elements.ts";
import { isSameScreen } from "../../compare/screens.ts";
import { fieldOf, labelOf, selfOrAncestor, type UiElement } from "../../core/element.ts";
import { findObstacles, mayNeedScroll } from "../../locator/diagnose/obstacles.ts";
import type { Cause } from "../../locator/cause.ts";
import { type Finding, hasLead } from "../../locator/finding.ts";
import { listRowOf, subtreeLabels } from "../../screen/rows.ts";
import { type Screen, subtreeOf } from "../../screen/screen.ts";
import { matchFind, shows } from "../capture/capture.ts";
import type { Baseline } from "../baselines/choose.ts";
import { type Find, findOf } from "../trace/subject.ts";
import type { Recorded, TestRecord } from "../analyze/record.ts";
import type { ShortField } from "../trace/events.ts";
import { findObstruction, findRequestElement } from "./action.ts";
import type { RunCause } from "./cause.ts";

/**
 * Blames the test's last tap when the tapped element is still on the screen, and either the tap could not reach the
 * element, or the baseline shows that the same tap once led to another screen. With no baseline, a page source that is
 * the same before and after the tap shows it too.
 */
export async function findIneffectiveTap(
  { record: { steps }, beforeLastAction }: Recorded,
  finding: Finding,
  screen: Screen,
  baseline?: Baseline,
): Promise<RunCause | undefined> {
  const step = steps.findLast(({ kind }) => kind === "interaction" || kind === "chore");
  if (!step || step.error || !/click|tap/i.test(step.verb)) return undefined;
  const element = await findRequestElement(step, screen);
  if (!element) return undefined;
  const found = findObstruction(element, screen);
  // A dialog over the element, or the keyboard over a text field, was more likely opened by the tap itself.
  const isEffectOfTap = found?.why === "covered" && (found.cover.by.region !== "keyboard" || element.editable);
  const obstruction = isEffectOfTap ? undefined : found;
  const ledElsewhere = baseline?.isAfterSameStep && !isSameScreen(baseline.screen, screen) &&
    !await shows(baseline.screen, findOf(step)!);
  // A disabled button alone proves nothing, since the tap itself may have disabled it.
  const couldNotLand = obstruction && obstruction.why !== "disabled";
  if (ledElsewhere || couldNotLand) return { kind: "dead_step", step, element, obstruction };
  // A tap on a text field only gives it the focus, which a page source need not show.
  const before = baseline || hasLead(finding) || element.editable ? undefined : await beforeLastAction?.screen();
  const isUnchanged = before !== undefined && !("code" in before) && before.source === screen.source;
  return isUnchanged ? { kind: "dead_step", step, element, obstruction, isUnchanged } : undefined;
}

/** True when the find looks for a text that is as long as the one that was typed into the field. */
export function soughtTypedText({ value }: Find, { typedLength }: ShortField): boolean {
  const quoted = [...value.matchAll(/"([^"]*)"|'([^']*)'/g)].map(([, double, single]) => double ?? single);
  return [value, ...quoted].some(({ length }) => length === typedLength);
}

/** Explains a failed UiScrollable, with which the driver itself has already scrolled through the list. */
export function findFailedScroll({ using, value }: Find, { closest }: Finding, screen: Screen): RunCause | undefined {
  if (using !== "-android uiautomator" || !/UiScrollable/.test(value)) return undefined;
  const inList = screen.elements.filter((each) => each.visible && selfOrAncestor(each, ({ scrollable }) => scrollable));
  return {
    kind: "scroll_failed",
    labels: [...new Set(inList.flatMap((each) => labelOf(each) || []))],
    element: closest[0],
  };
}

/** Finds another app in front, or a dialog that was not open in the baseline. */
export function findNewObstacle(find: Find, screen: Screen, baseline?: Baseline): Cause | undefined {
  const [now] = findObstacles([find.value], screen);
  if (now?.kind === "other_app") return now;
  return now?.kind === "dialog" && baseline && findObstacles([find.value], baseline.screen)[0]?.kind !== now.kind
    ? now
    : undefined;
}

/** True when the element was in a scrolling container in the baseline, and that container now shows other content. */
export async function hasScrolledAway(
  find: Find,
  { closest }: Finding,
  screen: Screen,
  { screen: before }: Baseline,
): Promise<boolean> {
  const [old] = await matchFind(find, before) ?? [];
  const scroller = old && selfOrAncestor(old, ({ scrollable }) => scrollable);
  if (!scroller || mayNeedScroll(screen).length === 0) return false;
  const row = listRowOf(old);
  const title = row && subtreeLabels(before)[row.node];
  const titleElement = title && subtreeOf(before, row).find((element) => labelOf(element) === title);
  const isRowGone = Boolean(titleElement && !matchElement(titleElement, before, screen));
  return isRowGone || closest.length === 0;
}

/**
 * True when the elements before and after the missing one are still in view, so that it cannot have scrolled away.
 * A row of a list is no such case, since the list may be in another order now.
 */
export async function isGoneFromItsPlace(find: Find, screen: Screen, { screen: before }: Baseline): Promise<boolean> {
  const [old] = await matchFind(find, before) ?? [];
  if (!old || listRowOf(old) || !isSameScreen(before, screen)) return false;
  const scroller = selfOrAncestor(old, ({ scrollable }) => scrollable);
  const labelled = (scroller ? subtreeOf(before, scroller) : before.elements).filter((each) =>
    each.visible && labelOf(each)
  );
  const isInView = (each?: UiElement) =>
    each !== undefined && matchElement(each, before, screen)?.element.visible === true;
  return isInView(labelled.findLast(({ lastNode }) => lastNode < old.node)) &&
    isInView(labelled.find(({ node }) => node > old.lastNode));
}

/** Returns the old and the new id of a repaired element, if its id has changed. */
export async function findRenamedId(
  { subject }: TestRecord,
  finding?: Finding,
  baseline?: Baseline,
): Promise<{ from: string; to?: string } | undefined> {
  if (!finding?.repair || !baseline) return undefined;
  const old = await findRequestElement(subject, baseline.screen);
  const from = old && fieldOf(old, "id")?.value;
  const to = fieldOf(finding.repair.element, "id")?.value;
  return from !== undefined && from !== to ? { from, to } : undefined;
}
