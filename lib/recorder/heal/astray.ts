// Finds the repairs that may have sent their tests the wrong way. The patch leaves them out.
//
// Input: a reviewed build. Output: the locators of those repairs. A test went astray on a healed step if that step
// failed, or if it was the last step before the test's failure and one of these holds:
// 1. The test found nothing after the step, and no baseline shows that it reached the right screen.
// 2. The screen is not the one to which the step led in a passing test.
// 3. The test found nothing after the step, and the element that it tapped is still there, so the tap may have done nothing.
//
// Example: `id=pay` is healed and tapped. If an error screen follows, the repair is left out. If the receipt follows and
// shows a wrong total, the tap did what it should, and the repair stays.
import { isSameScreen } from "../../compare/screens.ts";
import type { Review, Reviewed } from "../analyze/review.ts";
import { shows } from "../capture/capture.ts";
import { explainRecord } from "../diagnose/explain.ts";
import { mayLeadElsewhere, wasFound } from "../trace/commands.ts";
import { type Command, endOf } from "../trace/model.ts";
import { type Find, findOf } from "../trace/subject.ts";

/** `since` holds the commands after `step`, up to the failure. */
async function hasGoneAstray(
  step: Command,
  since: Command[],
  { recorded }: Reviewed,
  review: Review,
): Promise<boolean> {
  const { record } = recorded;
  const lastFound = since.findLast(wasFound);
  const subject = record.kind === "miss" ? record.subject : lastFound;
  const screen = await recorded.screen();
  const baseline = subject && !("code" in screen) && await review.baselines.of({ ...record, subject }, screen);
  if (!baseline) return !lastFound;
  if (!isSameScreen(baseline.screen, screen)) return true;
  if (lastFound || !await shows(screen, step.foundBy!)) return false;
  const { finding } = await explainRecord(recorded, review);
  return !finding?.repair && !finding?.textChange;
}

async function findAstrayStep(failure: Reviewed, review: Review): Promise<Find | undefined> {
  const { record } = failure.recorded;
  if (record.subject.kind === "interaction" && record.subject.foundBy) return findOf(record.subject);
  const slice = failure.attempt.slices.find(({ session }) => session.summary.id === record.session.id);
  const commands = slice?.commands.filter((command) => !command.inTeardown && endOf(command) <= record.at) ?? [];
  const index = commands.findLastIndex(mayLeadElsewhere);
  const step = commands[index];
  return step?.foundBy && await hasGoneAstray(step, commands.slice(index + 1), failure, review)
    ? findOf(step)
    : undefined;
}

export async function findAstrayRepairs(review: Review): Promise<Find[]> {
  const locators: Find[] = [];
  for (const failure of review.failures) {
    if (failure.grade !== "likely" || failure.recorded.record.healedBy) continue;
    const locator = await findAstrayStep(failure, review);
    if (locator) locators.push(locator);
  }
  return locators;
}
