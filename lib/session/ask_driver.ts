import type { UiElement } from "../core/element.ts";
import { CAPS } from "../core/limits.ts";
import type { Locator } from "../core/locator.ts";
import type { Note } from "../locator/cause.ts";
import { explainMiss, type Finding, verdictOf } from "../locator/finding.ts";
import { asRun } from "../locator/match/match.ts";
import type { Screen } from "../screen/screen.ts";
import { driverSaid, failedWith } from "../webdriver/errors.ts";
import type { Device } from "./device.ts";
import { driverRect, findIds, isSameRect } from "./driver_find.ts";
import { type Matches, mustProbe, probeMatches } from "./probe.ts";

const SHORT_WAIT_MS = 1000;
/** How long one call may keep the session busy with locators that it could not judge. */
const ASKING_MS = 8000;
/** The smallest element cache holds 500, and the session's test needs room for its own. */
const CACHE_SHARE = 400;
/** Appium's words when it cannot reach the device, which is no fault of a locator. */
const LOST_DEVICE = /could not proxy|cannot be proxied|socket hang up|ECONN|not reachable/i;

/** Undefined when a find that misses would keep nobody waiting for long. */
export async function costOfMiss({ session, call }: Device, screen: Screen): Promise<Note | undefined> {
  if (session.access === "owned" || screen.platform.quirks.findsNeverWait) return undefined;
  const { implicit } = await session.timeouts(call);
  if (implicit !== undefined && implicit <= SHORT_WAIT_MS) return undefined;
  return { kind: "not_sent", why: "implicit_wait", waitMs: implicit };
}

function harmOf(device: Device, { using }: Locator, screen: Screen): Note | undefined {
  if (using === "xpath" && screen.platform.quirks.slowXPath) return { kind: "not_sent", why: "slow_xpath" };
  if (mustProbe(device, screen)) return using === "xpath" ? undefined : { kind: "not_sent", why: "spoils_handles" };
  const mayEvict = device.session.access !== "owned" && screen.elements.length > CACHE_SHARE;
  return mayEvict ? { kind: "not_sent", why: "large_screen" } : undefined;
}

async function findMatches(device: Device, locator: Locator, screen: Screen): Promise<Matches> {
  const ids = await findIds(device, locator, true);
  const matches: UiElement[] = [];
  for (const id of ids.slice(0, CAPS.detailedElements)) {
    const rect = await driverRect(device, id);
    const alike = screen.elements.filter((element) => rect && element.rect && isSameRect(element.rect, rect, screen));
    // Wrappers share their content's rectangle; elements that only share a size cannot be told apart.
    const match = alike.findLast(({ actionable }) => actionable) ?? alike.at(-1);
    if (match && alike.at(-1)!.node <= alike[0].lastNode) matches.push(match);
  }
  return { count: ids.length, matches };
}

async function judge(device: Device, finding: Finding, locator: Locator, screen: Screen): Promise<void> {
  finding.notes.push({ kind: "judged_by_driver", because: finding.causes });
  try {
    const { count, matches } = mustProbe(device, screen)
      ? await probeMatches(device, locator.value, screen)
      : await findMatches(device, locator, screen);
    Object.assign(finding, { verdict: verdictOf(count), causes: [], closest: [], count, matches });
    if (count === 0) await explainMiss(finding, { kind: "locator", locator }, screen);
  } catch (error) {
    // An XPath engine that fails while it evaluates says only "unknown error".
    const isEngineFailure = failedWith(error, "unknown error") && !LOST_DEVICE.test(driverSaid(error));
    if (!isEngineFailure && !failedWith(error, "invalid selector", "invalid argument")) throw error;
    [finding.verdict, finding.causes] = ["invalid", [{ kind: "driver_refused", detail: driverSaid(error) }]];
  }
}

/** Lets the driver judge the locators that our engine could not, where that is harmless. */
export async function askDriver(device: Device, findings: Finding[], screen: Screen): Promise<void> {
  const open = findings.filter((finding) => finding.askDriver);
  if (open.length === 0) return;
  const { clock, deadline } = device.call;
  const cost = await costOfMiss(device, screen);
  const end = Math.min(clock.now() + ASKING_MS, deadline - SHORT_WAIT_MS * 2);
  for (const finding of open) {
    const lateness: Note | undefined = clock.now() > end ? { kind: "not_sent", why: "out_of_time" } : undefined;
    const refusal = harmOf(device, asRun(finding.askDriver!, screen), screen) ?? cost ?? lateness;
    if (refusal) finding.notes.push(refusal);
    else await judge(device, finding, finding.askDriver!, screen);
  }
}
