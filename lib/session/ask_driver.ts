// Has the driver run the locators that our own engines cannot, unless that could disturb the session's test.
import type { UiElement } from "../core/element.ts";
import { CAPS } from "../core/limits.ts";
import type { Locator } from "../core/locator.ts";
import type { Note } from "../locator/cause.ts";
import { explainMiss, type Finding, verdictOf } from "../locator/finding.ts";
import { resolveExecutedLocator } from "../locator/match/match.ts";
import type { Screen } from "../screen/screen.ts";
import { driverMessage, failedWith } from "../webdriver/errors.ts";
import type { Device } from "./device.ts";
import { driverRect, findIds, isSameRect } from "./driver_find.ts";
import { type Matches, mustProbe, probeMatches } from "./probe.ts";

/** An implicit wait up to this long does not hold up the session's test noticeably. */
const SHORT_WAIT_MS = 1000;
/** How long one call may keep the session busy with these locators. */
const MAX_ASKING_MS = 8000;
/** The smallest element cache of any driver holds 500 elements. Finding more than this could evict the test's own. */
const MAX_CACHED_ELEMENTS = 400;
/** Appium's messages when it cannot reach the device. They do not mean that the locator is invalid. */
const LOST_DEVICE = /could not proxy|cannot be proxied|socket hang up|ECONN|not reachable/i;

/** Why a find that fails would block the session's test for too long, or undefined if it would not. */
export async function checkImplicitWait({ session, call }: Device, screen: Screen): Promise<Note | undefined> {
  if (session.access === "owned" || screen.platform.quirks.findsNeverWait) return undefined;
  const { implicit } = await session.timeouts(call);
  if (implicit !== undefined && implicit <= SHORT_WAIT_MS) return undefined;
  return { kind: "not_sent", why: "implicit_wait", waitMs: implicit };
}

/** Why this find could disturb the session even if it succeeds, or undefined if it is safe. */
function checkSideEffects(device: Device, { using }: Locator, screen: Screen): Note | undefined {
  if (using === "xpath" && screen.platform.quirks.slowXPath) return { kind: "not_sent", why: "slow_xpath" };
  if (mustProbe(device, screen)) return using === "xpath" ? undefined : { kind: "not_sent", why: "spoils_handles" };
  const mayEvict = device.session.access !== "owned" && screen.elements.length > MAX_CACHED_ELEMENTS;
  return mayEvict ? { kind: "not_sent", why: "large_screen" } : undefined;
}

async function findMatches(device: Device, locator: Locator, screen: Screen): Promise<Matches> {
  const ids = await findIds(device, locator, true);
  const matches: UiElement[] = [];
  for (const id of ids.slice(0, CAPS.detailedElements)) {
    const rect = await driverRect(device, id);
    const alike = screen.elements.filter((element) => rect && element.rect && isSameRect(element.rect, rect, screen));
    // A wrapper and its content can share a rectangle, and count as one match. Unrelated elements that share a
    // rectangle cannot be told apart, so neither is reported.
    const match = alike.findLast(({ actionable }) => actionable) ?? alike.at(-1);
    if (match && alike.at(-1)!.node <= alike[0].lastNode) matches.push(match);
  }
  return { count: ids.length, matches };
}

async function runOnDriver(device: Device, finding: Finding, locator: Locator, screen: Screen): Promise<void> {
  finding.notes.push({ kind: "judged_by_driver", because: finding.causes });
  try {
    const { count, matches } = mustProbe(device, screen)
      ? await probeMatches(device, locator.value, screen)
      : await findMatches(device, locator, screen);
    Object.assign(finding, { verdict: verdictOf(count), causes: [], closest: [], count, matches });
    if (count === 0) await explainMiss(finding, { kind: "locator", locator }, screen);
  } catch (error) {
    // When the driver's XPath engine fails on an expression, the error is just "unknown error".
    const isEngineFailure = failedWith(error, "unknown error") && !LOST_DEVICE.test(driverMessage(error));
    if (!isEngineFailure && !failedWith(error, "invalid selector", "invalid argument")) throw error;
    finding.verdict = "invalid";
    finding.causes = [{ kind: "driver_refused", detail: driverMessage(error) }];
  }
}

/** Updates each finding that is marked `askDriver` with the driver's answer, or with a note on why none was sought. */
export async function askDriver(device: Device, findings: Finding[], screen: Screen): Promise<void> {
  const open = findings.filter((finding) => finding.askDriver);
  if (open.length === 0) return;
  const { clock, deadline } = device.call;
  const cost = await checkImplicitWait(device, screen);
  const end = Math.min(clock.now() + MAX_ASKING_MS, deadline - SHORT_WAIT_MS * 2);
  for (const finding of open) {
    const lateness: Note | undefined = clock.now() > end ? { kind: "not_sent", why: "out_of_time" } : undefined;
    const refusal = checkSideEffects(device, resolveExecutedLocator(finding.askDriver!, screen), screen) ?? cost ??
      lateness;
    if (refusal) finding.notes.push(refusal);
    else await runOnDriver(device, finding, finding.askDriver!, screen);
  }
}
