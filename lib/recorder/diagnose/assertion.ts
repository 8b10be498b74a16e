// Explains a failed assertion by comparing the values that the test last read with the baseline.
//
// Input: the record of a failed test that had no failed request, its screen, and the test's failure message.
// 1. Look up each value in the baseline that was captured after the same step.
// 2. A value that differs is the cause if the message mentions the difference. A clock differs in every run, so a
//    difference alone proves nothing.
// 3. A message with no values at all, such as a bare `AssertionError`, is taken to be about the last value read.
//
// An assertion that polls, such as WebdriverIO's `toHaveText`, is recorded as a stuck wait. Step 3 does not apply to it,
// because a wait with no message may have run out only because the app was slow.
//
// Example: the test read "Total: 13", the baseline has "Total: 12", and the message is "assert 13 == 12".
import { MASK, shownAttr } from "../../core/element.ts";
import type { Screen } from "../../screen/screen.ts";
import type { Failure } from "../analyze/attempt.ts";
import { findOccurrences } from "../analyze/quotes.ts";
import { lastReadings, type TestRecord, type TestStep } from "../analyze/record.ts";
import type { Baseline, Baselines } from "../baselines/choose.ts";
import { findRequestElement } from "./action.ts";
import type { RunCause } from "./cause.ts";

/** The messages of assertions that do not print what they compared. */
const BARE_MESSAGE =
  /^([\w.]*Assertion\w*Error)?[:\s]*(assert (False|not True)|expected:? .?(true|false).? but (was:?|found) .?(true|false).?)?$/i;

const splitWords = (text: string) => new Set(text.match(/\p{L}+|\d+(?:[.,]\d+)*/gu));

/** Returns what the same read would have given on the baseline, if the two screens show which attribute it reads. */
async function readOnBaseline(reading: TestStep, screen: Screen, baseline: Screen): Promise<string | undefined> {
  const now = await findRequestElement(reading, screen);
  const old = await findRequestElement(reading, baseline);
  const named = /^get attribute\/(.+)/.exec(reading.verb)?.[1];
  const attr = named ?? now?.fields.find(({ kind, value }) => kind !== "id" && value === reading.value)?.attr;
  if (!now || !old || attr === undefined) return undefined;
  if (named) return now.attrs[attr] === reading.value ? shownAttr(old, attr) : undefined;
  return old.fields.find((field) => field.attr === attr)?.value;
}

function mentionsDifference(message: string, from: string, to: string): boolean {
  const differing = splitWords(from).symmetricDifference(splitWords(to));
  return [from, to, ...differing].some((part) => findOccurrences(part, message).length > 0);
}

/** Newest first. */
function listAssertedReadings(record: TestRecord): TestStep[] {
  const { kind, subject, value, count, at } = record;
  if (kind !== "stuck wait") return lastReadings(record).toReversed();
  return value === undefined ? [] : [{ ...subject, value, count, at }];
}

export async function findChangedValue(
  record: TestRecord,
  screen: Screen,
  { message }: Failure,
  baselines?: Baselines,
): Promise<{ cause: RunCause; baseline: Baseline } | undefined> {
  const isBare = record.kind !== "stuck wait" && BARE_MESSAGE.test(message.trim());
  for (const [i, reading] of listAssertedReadings(record).entries()) {
    const baseline = await baselines?.of({ ...record, subject: reading }, screen);
    // With no step before it, the baseline is that of the app's first screen.
    if (!baseline || (!baseline.isAfterSameStep && record.after)) continue;
    const from = await readOnBaseline(reading, screen, baseline.screen);
    const to = reading.value!;
    if (from === undefined || from === to || (from + to).includes(MASK)) continue;
    if (mentionsDifference(message, from, to) || (i === 0 && isBare)) {
      return { cause: { kind: "value_changed", reading, from }, baseline };
    }
  }
  return undefined;
}
