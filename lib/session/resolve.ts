import type { UiElement } from "../core/element.ts";
import { UserError } from "../core/errors.ts";
import { oneLine, quoteShort } from "../core/text.ts";
import type { Finding } from "../locator/finding.ts";
import { preferControls, type TextMatch } from "../locator/match/search.ts";
import { findTarget } from "../locator/target.ts";
import { echo, evidenceLines } from "../report/text/finding.ts";
import type { View } from "../screen/refs.ts";
import { askDriver } from "./ask_driver.ts";
import type { Device } from "./device.ts";
import type { Surface } from "./surface.ts";

export function alertLine({ platform }: Device, text: string): string {
  const remedy = `control_device accept_alert or dismiss_alert answers it. ${platform.quirks.alertHint ?? ""}`;
  return `An alert is showing: ${quoteShort(text, 300)}; ${remedy}`.trim();
}

/** What a live session can add to a miss: an alert in front, or another context to look in. */
export async function missHints({ device }: Surface, { screen }: View, hasClosest: boolean): Promise<string[]> {
  const { missHint } = screen.platform.quirks;
  const hints = missHint && !hasClosest ? [missHint] : [];
  if (!device) return hints.map((hint) => `Note: ${hint}`);
  // Listing contexts is slow on a device, so it is asked only where a web view is in play.
  const mayBeElsewhere = screen.elements.some(({ region }) => region === "web view") ||
    screen.platform.quirks.mayBeEmbedded;
  const others = mayBeElsewhere ? (await device.contexts()).filter((name) => name !== device.context) : [];
  if (others.length > 0) {
    hints.push(`It may be in another context (${oneLine(others.join(", "), 200)}); see control_device switch_context.`);
  }
  const alert = await device.alertText();
  if (alert !== undefined) hints.unshift(alertLine(device, alert));
  return hints.map((hint) => `Note: ${hint}`);
}

export async function search(surface: Surface, view: View, input: string, fit: TextMatch): Promise<Finding> {
  const finding = await findTarget(input, view, fit);
  if (surface.device) await askDriver(surface.device, [finding], view.screen);
  return finding;
}

const PROBLEMS = {
  missing: "nothing on this screen matches",
  invalid: "the locator is invalid",
  unchecked: "the locator cannot be checked",
  ambiguous: "it matches several elements",
  unique: "the driver finds an element that the page source does not pin down",
};

/** The error for a target that is not exactly one element. `action` completes "Cannot …". */
export async function targetError(surface: Surface, view: View, finding: Finding, action: string): Promise<UserError> {
  const { verdict, matches, closest, input } = finding;
  const problem = matches.length > 1 ? `it is ambiguous, matching ${matches.length} elements` : PROBLEMS[verdict];
  const hints = verdict === "missing" && finding.target?.kind !== "ref"
    ? await missHints(surface, view, closest.length > 0)
    : [];
  return new UserError(
    [`Cannot ${action} ${echo(input)}: ${problem}`, ...evidenceLines(finding, view), ...hints].join("\n"),
    matches.length + closest.length > 0
      ? "repeat the call with the ref you meant"
      : "call get_page_source and take a ref from it",
  );
}

export interface Picking {
  fit?: TextMatch;
  /** Narrows a text's matches to those that suit the action. */
  prefer?(matches: UiElement[]): UiElement[];
}

/** The one element that a target names. */
export async function resolveOne(
  surface: Surface,
  view: View,
  input: string,
  action: string,
  { fit = "anywhere", prefer = preferControls }: Picking = {},
): Promise<UiElement> {
  const finding = await search(surface, view, input, fit);
  if (finding.target?.kind === "text") finding.matches = prefer(finding.matches);
  if (finding.matches.length === 1 && (finding.count ?? 1) === 1) return finding.matches[0];
  throw await targetError(surface, view, finding, action);
}
