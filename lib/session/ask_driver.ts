import { CAPS } from "../core/limits.ts";
import { type Finding, verdictOf } from "../locator/check.ts";
import { diagnose } from "../locator/diagnose/diagnose.ts";
import type { Screen } from "../screen/screen.ts";
import { hasCode } from "../webdriver/errors.ts";
import type { Device } from "./device.ts";
import { driverRect, findIds, isSameRect } from "./driver_find.ts";

const SHORT_WAIT_MS = 1000;
/** How long one call may keep the session busy with locators that it could not judge. */
const ASKING_MS = 8000;
/** The smallest element cache holds 500, and the session's test needs room for its own. */
const CACHE_SHARE = 400;

async function reasonNotToAsk(device: Device, screen: Screen): Promise<string | undefined> {
  const { session, call } = device;
  if (session.tenure === "owned") return undefined;
  if (screen.elements.length > CACHE_SHARE) {
    return "on a screen this large, a broad find could evict the test's elements";
  }
  if (screen.platform.quirks.findsNeverWait) return undefined;
  const { implicit } = await session.timeouts(call);
  if (implicit !== undefined && implicit <= SHORT_WAIT_MS) return undefined;
  return `a miss would hold up the test for its implicit wait (${
    implicit === undefined ? "unknown" : `${implicit / 1000} s`
  })`;
}

/** Lets the driver judge the locators that our engine could not, where that is harmless. */
export async function askDriver(device: Device, findings: Finding[], screen: Screen): Promise<void> {
  const open = findings.filter((finding) => finding.askDriver);
  if (open.length === 0) return;
  let refusal = await reasonNotToAsk(device, screen);
  const end = Math.min(device.call.clock.now() + ASKING_MS, device.call.deadline - SHORT_WAIT_MS * 2);
  for (const finding of open) {
    const locator = finding.askDriver!;
    if (device.call.clock.now() > end) refusal ??= "the earlier ones used up the time allowed";
    const reason = refusal ??
      (screen.platform.quirks.slowXPath && locator.using === "xpath" ? "its XPath can take minutes" : undefined);
    if (reason) {
      finding.notes.push(`Not sent to the driver: ${reason}.`);
      continue;
    }
    finding.notes.push(`Judged by the driver (${finding.cause}).`);
    let ids: string[];
    try {
      ids = await findIds(device, locator, true);
    } catch (error) {
      if (!hasCode(error, "invalid selector", "invalid argument")) throw error;
      [finding.verdict, finding.cause] = ["invalid", error.message];
      continue;
    }
    [finding.verdict, finding.cause, finding.count] = [verdictOf(ids.length), undefined, ids.length];
    finding.closest = [];
    if (ids.length === 0) Object.assign(finding, await diagnose(locator, screen, false));
    for (const id of ids.slice(0, CAPS.detailedElements)) {
      const rect = await driverRect(device, id);
      const alike = screen.elements.filter((element) => rect && element.rect && isSameRect(element.rect, rect, screen));
      // Wrappers share their content's rectangle; elements that only share a size cannot be told apart.
      const match = alike.findLast(({ actionable }) => actionable) ?? alike.at(-1);
      if (match && alike.at(-1)!.node <= alike[0].lastNode) finding.matches.push(match);
    }
  }
}
