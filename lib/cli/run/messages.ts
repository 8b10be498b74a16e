// What `run` prints around the report's summary.
import { isAbsolute, relative } from "node:path";
import { escapeInvisible, firstOf, indent, oneLine, plural } from "../../core/text.ts";
import type { OtherTraffic } from "../../recorder/proxy/traffic.ts";
import type { Find } from "../../recorder/trace/subject.ts";
import type { Message } from "../../report/text/wording.ts";
import { shellWords } from "../program.ts";

export interface HealedFind {
  locator: Find;
  repair: Find;
}

const MAX_HEALS = 10;

const NO_SESSION = "No WebDriver session came through the recorder";
const CHANGE_ADDRESS =
  "put the server's address in MCP_APPIUM_URL, and have the suite connect to MCP_APPIUM_RECORDER_URL";

export function wordNoSession({ cloudHosts, unreachableHosts, requests, tunnels }: OtherTraffic): Message {
  const list = (hosts: Set<string>) => oneLine([...hosts].join(", "));
  if (cloudHosts.size > 0) {
    return [`${NO_SESSION}. The command used ${list(cloudHosts)} over https, which cannot be read.`, CHANGE_ADDRESS];
  }
  if (unreachableHosts.size > 0) {
    return [
      `${NO_SESSION}. Nothing answered at ${list(unreachableHosts)}.`,
      "start the Appium server before the tests",
    ];
  }
  const reasons = [
    "- No test ran, or none got as far as asking for a session.",
    "- The server's address is https, which the recorder cannot read.",
    "- The client ignores proxy settings, or the suite sets its own.",
    "- The tests run in a container, which does not get the command's environment.",
  ];
  const seen = requests + tunnels === 0
    ? ""
    : `, though ${plural(requests, "other HTTP request")} and ${plural(tunnels, "encrypted connection")} did`;
  return [
    [`${NO_SESSION}${seen}. The usual reasons:`, ...reasons.map(indent)].join("\n"),
    `if the tests did use a server, ${CHANGE_ADDRESS}`,
  ];
}

/** For a command that failed, when the report has no failure. */
export function wordUnseenFailure(status: number, knowsTests: boolean): Message {
  return [
    `The command exited with ${status}, but the recorder saw no test fail.`,
    knowsTests
      ? "read the command's own output above"
      : "a failed assertion sends nothing to the server, so have the runner write JUnit XML, and name it with --junit",
  ];
}

/** A path inside the working directory is shown relative to it. */
export function showPath(path: string): string {
  const fromHere = relative(Deno.cwd(), path);
  return escapeInvisible(fromHere.startsWith("..") || isAbsolute(fromHere) ? path : fromHere);
}

/** `git -C FOLDER apply` would look for a relative path in that folder. */
export function applyLine(patchPath: string, applyCommand = "git apply"): string {
  const path = applyCommand === "git apply" ? showPath(patchPath) : escapeInvisible(patchPath);
  return `${applyCommand} ${shellWords([path])}`;
}

/** `apply` is the command that applies the patch, if a patch was written. */
export function wordHealedRun(heals: HealedFind[], apply?: string): Message {
  const text = `${plural(heals.length, "locator was", "locators were")} healed, so this run has not passed`;
  if (apply) return [`${text}.`, `check the patch, and apply it with: ${apply}`];
  const show = ({ using, value }: Find) => oneLine(`${using}=${value}`, 200);
  const lines = firstOf(heals.map(({ locator, repair }) => `${show(locator)} -> ${show(repair)}`), MAX_HEALS);
  return [
    [`${text}, and there is no patch:`, ...lines.map(indent)].join("\n"),
    "check each repair and make it by hand; a patch needs the test code under --tests, and a test that proved the repair",
  ];
}
