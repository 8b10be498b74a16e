// Records as text, for the tool and the command line alike.
import { UserError } from "../../core/errors.ts";
import type { Syntax } from "../../core/locator.ts";
import { redact } from "../../core/redact.ts";
import { indent, oneLine } from "../../core/text.ts";
import { checkLocator } from "../../locator/check.ts";
import type { Finding } from "../../locator/finding.ts";
import { printLocator } from "../../locator/syntax/target.ts";
import { screenOf } from "../../recorder/capture.ts";
import { type Failure, isLikely } from "../../recorder/store/records.ts";
import { coverOf } from "../../screen/cover.ts";
import type { View } from "../../screen/refs.ts";
import type { Screen } from "../../screen/screen.ts";
import { evidenceLines } from "./finding.ts";
import { elementWithLocator } from "./suggestion.ts";
import { lineOf, noticeLines } from "./tree.ts";

export interface Explanation {
  lines: string[];
  /** False when no screen was recorded. */
  hasScreen: boolean;
  finding?: Finding;
}

export function headline(failure: Failure): string {
  const { kind, title, error = "not found", count, excuse } = failure;
  if (kind === "last screen") return title;
  const grade = isLikely(failure) ? "Likely failure" : `Possibly expected (${excuse})`;
  return `${grade}, ${error}${count > 1 ? ` ${count} times` : ""}: ${title}`;
}

export function sessionOf({ sessionId, device }: Failure): string {
  return `${oneLine(sessionId, 100)} (${device})`;
}

/** What it means that the locator does match the recorded screen. */
function matchNote({ kind, within, error }: Failure, { matches }: Finding): string[] {
  if (matches.length === 0) return kind === "action" ? ["The element is no longer on the recorded screen."] : [];
  if (kind === "action") return [matches.length > 1 ? "Its locator matches several elements:" : "The element:"];
  if (within) return ["Cause: it is on the recorded screen, so it lies outside the element searched, or came late"];
  return error ? [] : ["Cause: it is on the recorded screen, so it probably came after the last try; wait for it"];
}

function coverLines({ kind }: Failure, { verdict, matches }: Finding, view: View): string[] {
  const cover = kind === "action" && verdict === "unique" ? coverOf(view.screen, matches[0]) : undefined;
  return cover ? [`It ${cover.certain ? "is" : "may be"} covered by ${lineOf(view, cover.by, 80)}`] : [];
}

async function diagnosis(failure: Failure, view: View, syntax?: Syntax): Promise<Omit<Explanation, "hasScreen">> {
  const { locator, hidden } = failure;
  const notices = noticeLines(view.screen);
  if (!locator) return { lines: notices };
  const finding = await checkLocator(printLocator({ ...locator, value: redact(locator.value, hidden) }), view);
  const { missHint } = view.screen.platform.quirks;
  const evidence = finding.verdict === "unique"
    ? elementWithLocator(view, finding.matches[0], syntax).map(indent)
    : evidenceLines(finding, view, syntax, 3);
  if (finding.verdict === "missing" && finding.closest.length === 0 && missHint) evidence.push(`Note: ${missHint}`);
  return {
    lines: [...notices, ...matchNote(failure, finding), ...evidence, ...coverLines(failure, finding, view)],
    finding,
  };
}

function parsed({ capture }: Failure): Screen | string {
  if (capture?.source === undefined) return capture?.problem ?? "It was dropped for lack of room";
  try {
    return screenOf(capture);
  } catch (error) {
    if (error instanceof UserError) return error.message;
    throw error;
  }
}

/** One record in full. `viewOf` gives its screen the refs that the lines use. */
export async function explain(
  failure: Failure,
  viewOf: (screen: Screen) => View | Promise<View>,
  syntax?: Syntax,
): Promise<Explanation> {
  const { message, steps, notes, capture } = failure;
  const lines = [
    headline(failure),
    `Session ${sessionOf(failure)}`,
    ...steps.length > 0 ? ["Steps before it:", ...steps.map(indent)] : [],
    ...message ? [`The driver said: ${message}`] : [],
    ...notes.map((note) => `Note: ${note}`),
  ];
  const screen = parsed(failure);
  if (typeof screen === "string") return { lines: [...lines, `No screen was recorded. ${screen}`], hasScreen: false };
  if (capture?.problem) lines.push(`Note: No screenshot was recorded. ${capture.problem}`);
  const found = await diagnosis(failure, await viewOf(screen), syntax);
  return { ...found, lines: [...lines, ...found.lines], hasScreen: true };
}
