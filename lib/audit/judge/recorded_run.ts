// Reads what one build in the record folders proves about locators: which were found, and which made a test fail.
import { type Call, mapPaced } from "../../core/call.ts";
import { cached } from "../../core/collections.ts";
import { type Review, reviewBuild, type Reviewed } from "../../recorder/analyze/review.ts";
import { readBaselines, type StoredBaseline } from "../../recorder/baselines/files.ts";
import { explainRecord, wasOnWrongScreen } from "../../recorder/diagnose/explain.ts";
import { findAstrayRepairs } from "../../recorder/heal/astray.ts";
import { readJUnit } from "../../recorder/junit/read.ts";
import { type BuildChoice, readBuild, requireBuild } from "../../recorder/trace/builds.ts";
import { wasFound } from "../../recorder/trace/commands.ts";
import { RecordFolder } from "../../recorder/trace/folder.ts";
import type { Build, Command } from "../../recorder/trace/model.ts";
import type { StoredScreen } from "../../recorder/trace/stored_screen.ts";
import { type Find, findOf, placeKey, type StepBefore } from "../../recorder/trace/subject.ts";
import type { SessionSummary } from "../../session/problems.ts";
import { shownPath } from "../files.ts";
import { keyOf, type NamedScreen, type Observed } from "./screens.ts";

export interface RunChoice extends BuildChoice {
  /** JUnit reports, which say which of the build's tests failed. */
  junit?: string[];
  /** A build that is already reviewed. It takes the place of the other choices. */
  review?: Review;
  call?: Call;
}

function listCommands({ runs }: Build): Command[] {
  return runs.flatMap(({ sessions }) => sessions).flatMap(({ commands }) => commands);
}

/** Every locator that the build found. Format 1 kept few commands, so the finds in a run's own baselines count too. */
function listFoundLocators(build: Build, baselines: StoredBaseline[]): Set<string> {
  const commands = listCommands(build);
  const healed = new Set(commands.filter(({ healedBy }) => healedBy).map((command) => keyOf(findOf(command)!)));
  // A command on an element shows that the element's locator was found, unless that find was healed.
  const used = commands.filter(({ kind }) => kind !== "find").flatMap((command) => findOf(command) ?? []);
  const ofFormat1 = build.runs.filter(({ format }) => format === 1);
  return new Set([
    ...commands.filter((each) => wasFound(each) && !each.healedBy).flatMap((each) => findOf(each) ?? []).map(keyOf),
    ...used.map(keyOf).filter((key) => !healed.has(key)),
    ...baselines.filter(({ file }) => ofFormat1.some(({ id }) => file.includes(id))).flatMap(({ hits }) => hits).map(
      keyOf,
    ),
  ]);
}

/** The apps of two platforms may share a locator, and only one of them may have renamed its element. */
function appPlaceKey({ platform, app }: SessionSummary, find: Find, after?: StepBefore): string {
  return `${platform}\n${app}\n${placeKey(find, after)}`;
}

/** For each find at each step of each app, the last time at which it found an element. */
function mapLastFound({ runs }: Build): Map<string, number> {
  const lastFound = new Map<string, number>();
  for (const { summary, commands } of runs.flatMap(({ sessions }) => sessions)) {
    for (const command of commands.filter((each) => wasFound(each) && !each.healedBy && findOf(each))) {
      const key = appPlaceKey(summary, findOf(command)!, command.after);
      lastFound.set(key, Math.max(command.at, lastFound.get(key) ?? 0));
    }
  }
  return lastFound;
}

async function addScreen(
  observed: Observed,
  { path, screen: read }: StoredScreen,
  traits: Pick<NamedScreen, "kind" | "workedOn">,
): Promise<NamedScreen | undefined> {
  const screen = await read();
  if (!path || "code" in screen) return undefined;
  const named = { name: shownPath(path), screen, ...traits };
  observed.screens.push(named);
  return named;
}

/** Adds the build's failed finds with their screens, and then every other screen that the build captured. */
async function addBuild(observed: Observed, review: Review, call?: Call): Promise<void> {
  const lastFound = mapLastFound(review.build);
  const added = new Map<string, Promise<NamedScreen | undefined>>();
  const addedPaths = new Set<string | undefined>();

  function isLocatorFailure({ recorded: { record }, grade, test }: Reviewed): boolean {
    const find = record.kind === "miss" && !record.arrivedAt && findOf(record.subject);
    if (record.healedBy) return true;
    // A locator that was found later at the same step, as in a retry that passed, is not broken.
    if (!find || (lastFound.get(appPlaceKey(record.session, find, record.after)) ?? 0) > record.at) return false;
    // Whether several matches were a failure is decided later, from the test's code.
    if (record.matches) return true;
    // One test may check that "Payment failed" is absent, while another test finds that text after the same step.
    const isAbsenceCheck = !test && record.wasRegraded && observed.found.has(keyOf(find));
    return grade === "likely" && !isAbsenceCheck;
  }

  await mapPaced(review.failures.filter(isLocatorFailure), async ({ recorded, grade }) => {
    const explanation = await explainRecord(recorded, review);
    const screenKind = grade === "likely" ? "failure" : "passing";
    // A screen is stored once, so the failures of several tests may share one.
    const screen = await cached(
      added,
      `${screenKind} ${recorded.path}`,
      () => addScreen(observed, recorded, { kind: screenKind, workedOn: new Set() }),
    );
    if (explanation.baseline) screen?.workedOn?.add(shownPath(explanation.baseline.path));
    addedPaths.add(recorded.path);
    const { subject, matches, healedBy } = recorded.record;
    // A find under an element may have failed because of that element, unless a repair was proven under it.
    if (findOf(subject)!.within && !healedBy) return;
    const kind = matches ? "several_matches" : wasOnWrongScreen(explanation) ? "wrong_screen" : "not_found";
    const failures = observed.failures.getOrInsert(keyOf(findOf(subject)!), []);
    if (!failures.some((each) => each.kind === kind && each.screen === screen)) failures.push({ kind, screen });
  }, call);

  const others = review.build.runs.flatMap(({ sessions }) => sessions)
    .flatMap(({ captures, graded = [] }): StoredScreen[] => [...captures, ...graded.map(({ recorded }) => recorded)]);
  const distinct = new Map(others.filter(({ path }) => path && !addedPaths.has(path)).map((each) => [each.path, each]));
  await mapPaced([...distinct.values()], (screen) => addScreen(observed, screen, { kind: "passing" }), call);
}

async function reviewChosenBuild(folders: RecordFolder[], choice: RunChoice): Promise<Review | undefined> {
  const suites = choice.junit?.length ? await readJUnit(choice.junit) : undefined;
  const build = await (suites ? requireBuild : readBuild)(folders, choice);
  return build && await reviewBuild(build, folders, suites);
}

/** Adds the folders' baselines, and what their chosen build saw. Returns false if the folders hold no run. */
export async function addRecordFolders(observed: Observed, paths: string[], choice: RunChoice): Promise<boolean> {
  const folders = choice.review?.folders ?? await Promise.all(paths.map(RecordFolder.open));
  const review = choice.review ?? await reviewChosenBuild(folders, choice);
  let stored = (await Promise.all(folders.map((folder) => readBaselines(folder)))).flat();
  if (review) {
    stored = stored.filter(review.baselines.isUsable);
    observed.found = listFoundLocators(review.build, stored);
    observed.astray = new Set((await findAstrayRepairs(review)).map(keyOf));
    await addBuild(observed, review, choice.call);
  }
  // Several runs may each have stored the same page source, with the locators that they found on it.
  await mapPaced([...Map.groupBy(stored, (each) => each.path)], async ([path, copies]) => {
    const screen = await copies[0].read();
    // One locator is not enough, since an error screen has a title and a tab bar too.
    const wasReached = copies.every(({ hits }) => hits.every((hit) => observed.found.has(keyOf(hit))));
    if (screen) {
      observed.screens.push({ name: shownPath(path), screen, kind: "stored", isUnreached: review && !wasReached });
    }
  }, choice.call);
  for (const path of folders.flatMap(({ flaws }) => [...flaws.keys()])) {
    observed.notices.push({ code: "damaged_record", path: shownPath(path) });
  }
  for (const path of review?.build.foldersLeftOut ?? []) {
    observed.notices.push({ code: "other_build", path: shownPath(path) });
  }
  return review !== undefined;
}
