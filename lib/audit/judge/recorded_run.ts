// Reads what one run in a record folder proves about locators: which were found, and which made a test fail.
import { type Call, mapPaced } from "../../core/call.ts";
import { explainRecord, wasOnWrongScreen } from "../../recorder/diagnose/explain.ts";
import { readJUnit } from "../../recorder/junit/read.ts";
import { Baselines } from "../../recorder/memory/baseline.ts";
import { findOf, type FoundLocator, isLikely, placeKey, type TestRecord } from "../../recorder/record.ts";
import { reviewRun } from "../../recorder/review.ts";
import { type KeptScreen, RecordFolder, type Run } from "../../recorder/store/folder.ts";
import { shownPath } from "../files.ts";
import { keyOf, type NamedScreen, type Observed } from "./screens.ts";

export interface RunChoice {
  /** The id of the run, or the start of it. The default is the newest run. */
  run?: string;
  /** JUnit reports, which say which of the run's tests failed. */
  junit?: string[];
  call?: Call;
}

/**
 * Every locator that the run found. A session's log lists them, but an older recorder wrote no such list. So the steps
 * in the records count too, and so do the locators that the run stored with a baseline.
 */
function listFoundLocators({ id, sessions, records }: Run, baselines: KeptScreen[]): Set<string> {
  const steps = [...sessions.flatMap(({ readings }) => readings), ...records.flatMap(({ record }) => record.steps)];
  const finds = [
    ...sessions.flatMap(({ found = [] }) => found),
    ...steps.filter(({ error, matches }) => !error && matches !== 0).flatMap((step) => findOf(step) ?? []),
    ...baselines.filter(({ name }) => name.includes(id)).flatMap(({ hits }) => hits),
  ];
  return new Set(finds.map(keyOf));
}

/** True when the same locator was later found after the same step, as when a retry of the test passes. */
function wasFoundLater({ subject, after, at }: TestRecord, found: FoundLocator[]): boolean {
  const find = findOf(subject);
  return find !== undefined &&
    found.some((each) => each.at > at && placeKey(each, each.after) === placeKey(find, after));
}

/** Adds the screens of the run's records, and the failed finds among those records. */
async function addRun(observed: Observed, run: Run, baselines: Baselines, choice: RunChoice): Promise<void> {
  const { failures, tests } = await reviewRun(
    run,
    baselines,
    choice.junit?.length ? await readJUnit(choice.junit) : undefined,
  );
  const likelyIds = new Set(failures.filter(({ grade }) => grade === "likely").map(({ recorded }) => recorded.id));
  const found = run.sessions.flatMap((session) => session.found ?? []);
  await mapPaced(run.records, async (recorded) => {
    const { id, record, path } = recorded;
    const find = record.kind === "miss" && !record.arrivedAt && !wasFoundLater(record, found) && findOf(record.subject);
    // One test may check that "Payment failed" is absent, while another test finds that text after the same step.
    const isAbsenceCheck = find && !tests && !record.matches && !isLikely(record) && observed.found.has(keyOf(find));
    const isFailure = find && likelyIds.has(id) && !isAbsenceCheck;
    // Whether several matches were a failure is decided later, from the test's code.
    const explanation = isFailure || (find && record.matches)
      ? await explainRecord(recorded, { baselines })
      : undefined;
    const screen = explanation?.view?.screen ?? await recorded.screen();
    const named: NamedScreen | undefined = !path || "code" in screen ? undefined : {
      name: shownPath(path),
      screen,
      kind: isFailure ? "failure" : "passing",
      workedOn: explanation?.baseline && shownPath(explanation.baseline.path),
    };
    if (named) observed.screens.push(named);
    if (!find || find.within || !explanation) return;
    const kind = record.matches ? "several_matches" : wasOnWrongScreen(explanation) ? "wrong_screen" : "not_found";
    observed.failures.getOrInsert(keyOf(find), []).push({ kind, screen: named });
  }, choice.call);
}

/** Adds a record folder's baselines, and what its chosen run saw. Returns false for a folder that holds no run. */
export async function addRecordFolder(observed: Observed, path: string, choice: RunChoice): Promise<boolean> {
  const folder = await RecordFolder.open(path);
  const needsRun = choice.run !== undefined || Boolean(choice.junit?.length);
  const run = needsRun ? await folder.chosenRun(choice.run) : await folder.newestRun();
  const stored = await folder.keptScreens();
  if (run) {
    observed.found = listFoundLocators(run, stored);
    await addRun(observed, run, new Baselines(folder), choice);
  }
  // Several runs may each have stored the same page source, with the locators that they found on it.
  await mapPaced([...Map.groupBy(stored, (each) => each.path)], async ([path, copies]) => {
    const screen = await copies[0].screen();
    // One locator is not enough, since an error screen has a title and a tab bar too.
    const wasReached = copies.every(({ hits }) => hits.every((hit) => observed.found.has(keyOf(hit))));
    if (screen) {
      observed.screens.push({ name: shownPath(path), screen, kind: "stored", isUnreached: run && !wasReached });
    }
  }, choice.call);
  for (const flawed of folder.flaws.keys()) observed.notices.push({ code: "damaged_record", path: shownPath(flawed) });
  return run !== undefined;
}
