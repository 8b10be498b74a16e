// From a tool's target to the one element that it names.
import type { UiElement } from "../core/element.ts";
import { type Finding, hasLead } from "../locator/finding.ts";
import { preferControls, type TextMatch } from "../locator/match/search.ts";
import { findTarget } from "../locator/target.ts";
import { onePerControl, targetOf } from "../screen/control.ts";
import type { View } from "../screen/refs.ts";
import { askDriver } from "../session/ask_driver.ts";
import type { Device, Surface } from "../session/device.ts";
import { ActionError, type Alert, type Miss, type Purpose, type Surroundings } from "./results.ts";

export async function alertOf(device: Device): Promise<Alert | undefined> {
  const text = await device.alertText();
  return text === undefined ? undefined : { text, hint: device.platform.hints.alert };
}

/** What a live session can add to a miss: an alert in front, or another context to look in. */
export async function surroundingsOf(
  { device }: Surface,
  { screen }: View,
  isExplained: boolean,
): Promise<Surroundings> {
  const { hints, quirks } = screen.platform;
  const hint = isExplained ? undefined : hints.miss;
  if (!device) return { hint, otherContexts: [] };
  // Listing contexts is slow on a device, so it is asked only where a web view is in play.
  const mayBeElsewhere = quirks.mayBeEmbedded || screen.elements.some(({ region }) => region === "web view");
  const otherContexts = mayBeElsewhere ? (await device.contexts()).filter((name) => name !== device.context) : [];
  // The screen's notices already tell of a system alert.
  return { hint, otherContexts, alert: quirks.hidesSystemAlerts ? undefined : await alertOf(device) };
}

export async function missOf(surface: Surface, view: View, finding: Finding): Promise<Miss> {
  if (finding.verdict !== "missing" || finding.target?.kind === "ref") return { view, finding };
  return { view, finding, surroundings: await surroundingsOf(surface, view, hasLead(finding)) };
}

/** Like `findTarget`, but a live session's driver judges what the source cannot. */
export async function search(surface: Surface, view: View, input: string, textMatch: TextMatch): Promise<Finding> {
  const finding = await findTarget(input, view, textMatch);
  if (surface.device) await askDriver(surface.device, [finding], view.screen);
  return finding;
}

/** Refuses a target that no screen could ever satisfy. */
export function demandValid(view: View, finding: Finding, purpose: Purpose): Finding {
  if (finding.verdict !== "invalid" && finding.verdict !== "unchecked") return finding;
  throw new ActionError({ code: "bad_target", purpose, miss: { view, finding } });
}

/** A target's matches in the source alone, for polling. */
export async function matchesOf(view: View, input: string, purpose: Purpose): Promise<UiElement[]> {
  return demandValid(view, await findTarget(input, view, "start", { quick: true }), purpose).matches;
}

export interface Picking {
  textMatch?: TextMatch;
  /** Narrows a text's matches to those that suit the action. */
  prefer?(matches: UiElement[]): UiElement[];
}

export async function resolveOne(
  surface: Surface,
  view: View,
  input: string,
  purpose: Purpose,
  { textMatch = "anywhere", prefer = preferControls }: Picking = {},
): Promise<UiElement> {
  const finding = await search(surface, view, input, textMatch);
  const { screen } = view;
  if (finding.target?.kind === "text") {
    finding.matches = prefer([...new Set(finding.matches.map((match) => targetOf(screen, match)))]);
  } else if (finding.count === undefined && onePerControl(screen, finding.matches).length === 1) {
    finding.matches = onePerControl(screen, finding.matches);
  }
  if (finding.matches.length === 1 && (finding.count ?? 1) === 1) return finding.matches[0];
  throw new ActionError({ code: "bad_target", purpose, miss: await missOf(surface, view, finding) });
}
