import { CAPS } from "../core/limits.ts";
import type { Note } from "../locator/cause.ts";
import { explainMiss, type Finding, verdictOf } from "../locator/finding.ts";
import type { Screen } from "../screen/screen.ts";
import { driverSaid, failedWith } from "../webdriver/errors.ts";
import type { Device } from "./device.ts";
import { driverRect, findIds, isSameRect } from "./driver_find.ts";

const SHORT_WAIT_MS = 1000;
/** How long one call may keep the session busy with locators that it could not judge. */
const ASKING_MS = 8000;
/** The smallest element cache holds 500, and the session's test needs room for its own. */
const CACHE_SHARE = 400;

async function reasonNotToAsk(device: Device, screen: Screen): Promise<Note | undefined> {
  const { session, call } = device;
  if (session.access === "owned") return undefined;
  if (screen.elements.length > CACHE_SHARE) return { kind: "not_sent", why: "large_screen" };
  if (screen.platform.quirks.findsNeverWait) return undefined;
  const { implicit } = await session.timeouts(call);
  if (implicit !== undefined && implicit <= SHORT_WAIT_MS) return undefined;
  return { kind: "not_sent", why: "implicit_wait", waitMs: implicit };
}

/** Lets the driver judge the locators that our engine could not, where that is harmless. */
export async function askDriver(device: Device, findings: Finding[], screen: Screen): Promise<void> {
  const open = findings.filter((finding) => finding.askDriver);
  if (open.length === 0) return;
  let refusal = await reasonNotToAsk(device, screen);
  const end = Math.min(device.call.clock.now() + ASKING_MS, device.call.deadline - SHORT_WAIT_MS * 2);
  for (const finding of open) {
    const locator = finding.askDriver!;
    if (device.call.clock.now() > end) refusal ??= { kind: "not_sent", why: "out_of_time" };
    if (refusal || (screen.platform.quirks.slowXPath && locator.using === "xpath")) {
      finding.notes.push(refusal ?? { kind: "not_sent", why: "slow_xpath" });
      continue;
    }
    finding.notes.push({ kind: "judged_by_driver", because: finding.causes });
    let ids: string[];
    try {
      ids = await findIds(device, locator, true);
    } catch (error) {
      if (!failedWith(error, "invalid selector", "invalid argument")) throw error;
      [finding.verdict, finding.causes] = ["invalid", [{ kind: "driver_refused", detail: driverSaid(error) }]];
      continue;
    }
    [finding.verdict, finding.causes, finding.count] = [verdictOf(ids.length), [], ids.length];
    finding.closest = [];
    if (ids.length === 0) await explainMiss(finding, { kind: "locator", locator }, screen);
    for (const id of ids.slice(0, CAPS.detailedElements)) {
      const rect = await driverRect(device, id);
      const alike = screen.elements.filter((element) => rect && element.rect && isSameRect(element.rect, rect, screen));
      // Wrappers share their content's rectangle; elements that only share a size cannot be told apart.
      const match = alike.findLast(({ actionable }) => actionable) ?? alike.at(-1);
      if (match && alike.at(-1)!.node <= alike[0].lastNode) finding.matches.push(match);
    }
  }
}
