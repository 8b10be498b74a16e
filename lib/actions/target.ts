// Resolves a tool's target (a ref, a locator or a text) to exactly one element.
import type { UiElement } from "../core/element.ts";
import { type Finding, hasLead } from "../locator/finding.ts";
import { preferControls, type TextMatch } from "../locator/match/search.ts";
import { findTarget } from "../locator/target.ts";
import { onePerControl, targetOf } from "../screen/control.ts";
import type { View } from "../screen/refs.ts";
import { askDriver } from "../session/ask_driver.ts";
import type { Device, Surface } from "../session/device.ts";
import { ActionError, type Alert, type Miss, type Purpose, type Surroundings } from "./results.ts";

export async function readAlert(device: Device): Promise<Alert | undefined> {
  const text = await device.alertText();
  return text === undefined ? undefined : { text, hint: device.platform.hints.alert };
}

/** Why a target may not have been found: an alert is in front, or the element is in another context. */
export async function inspectSurroundings(
  { device }: Surface,
  { screen }: View,
  isExplained: boolean,
): Promise<Surroundings> {
  const { hints, quirks } = screen.platform;
  const hint = isExplained ? undefined : hints.miss;
  if (!device) return { hint, otherContexts: [] };
  // Listing contexts is slow on a device, so they are listed only if the app may be showing a web view.
  const mayBeElsewhere = quirks.mayBeEmbedded || screen.elements.some(({ region }) => region === "web view");
  const otherContexts = mayBeElsewhere ? (await device.contexts()).filter((name) => name !== device.context) : [];
  // A system alert is left out here because the screen's notices already report it.
  return { hint, otherContexts, alert: quirks.hidesSystemAlerts ? undefined : await readAlert(device) };
}

export async function describeMiss(surface: Surface, view: View, finding: Finding): Promise<Miss> {
  if (finding.verdict !== "missing" || finding.target?.kind === "ref") return { view, finding };
  return { view, finding, surroundings: await inspectSurroundings(surface, view, hasLead(finding)) };
}

/** Like `findTarget`, but on a live session the driver runs a locator that our own engines cannot. */
export async function search(surface: Surface, view: View, input: string, textMatch: TextMatch): Promise<Finding> {
  const finding = await findTarget(input, view, textMatch);
  if (surface.device) await askDriver(surface.device, [finding], view.screen);
  return finding;
}

/** Throws if the target is invalid or cannot be checked, since waiting or scrolling would never find it. */
export function requireValidTarget(view: View, finding: Finding, purpose: Purpose): Finding {
  if (finding.verdict !== "invalid" && finding.verdict !== "unchecked") return finding;
  throw new ActionError({ code: "bad_target", purpose, miss: { view, finding } });
}

/** The target's matches in the page source. The driver is not asked, so this is cheap enough for polling. */
export async function matchInSource(view: View, input: string, purpose: Purpose): Promise<UiElement[]> {
  return requireValidTarget(view, await findTarget(input, view, "start", { quick: true }), purpose).matches;
}

export interface ResolveOptions {
  textMatch?: TextMatch;
  /** Narrows the matches of a text target to those that suit the action, such as fields for typing. */
  prefer?(matches: UiElement[]): UiElement[];
}

export async function resolveOne(
  surface: Surface,
  view: View,
  input: string,
  purpose: Purpose,
  { textMatch = "anywhere", prefer = preferControls }: ResolveOptions = {},
): Promise<UiElement> {
  const finding = await search(surface, view, input, textMatch);
  const { screen } = view;
  if (finding.target?.kind === "text") {
    finding.matches = prefer([...new Set(finding.matches.map((match) => targetOf(screen, match)))]);
  } else if (finding.count === undefined && onePerControl(screen, finding.matches).length === 1) {
    finding.matches = onePerControl(screen, finding.matches);
  }
  if (finding.matches.length === 1 && (finding.count ?? 1) === 1) return finding.matches[0];
  throw new ActionError({ code: "bad_target", purpose, miss: await describeMiss(surface, view, finding) });
}
