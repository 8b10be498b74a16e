// Builds attempts from the names and statuses that tests gave to a device cloud.
//
// Many suites give all their sessions one name, so a shared name does not make two attempts one test. An attempt is a
// retry only if it follows a failure of that name and looks for the same elements.
import { type Attempt, attemptOfSlice, type Slice, targetOf } from "./attempt.ts";
import { repeatsFinds } from "./slices.ts";

/** A retry is compared with this many of the latest failures of its name. */
const MAX_OPEN_FAILURES = 20;

function buildCloudAttempt(slice: Slice): Attempt {
  const { session, commands } = slice;
  const statuses = commands.flatMap(({ cloud }) => cloud ?? []);
  const failed = statuses.find(({ outcome }) => outcome === "failed");
  return {
    ...attemptOfSlice(slice),
    key: JSON.stringify([session.id, commands[0].id]),
    name: statuses.findLast(({ name }) => name !== undefined)?.name ?? session.testName,
    outcome: failed?.outcome ?? statuses.findLast(({ outcome }) => outcome !== undefined)?.outcome,
    failure: failed && { message: failed.message ?? "", detail: "" },
  };
}

/** Gives the attempts of one test the same key. `attempts` share a name, and are in the order in which they ran. */
function assignKeys(attempts: Attempt[]): Attempt[] {
  const passed = attempts.filter(({ outcome }) => outcome === "passed");
  // A test that has passed on a device is not run there again, so this name is that of several tests.
  if (new Set(passed.map(targetOf)).size < passed.length) return attempts;
  let failures: Attempt[] = [];
  let testCount = 0;
  return attempts.map((attempt) => {
    const retried = failures.findLast(({ slices }) => repeatsFinds(attempt.slices[0], slices[0]));
    // The first test of a name has the same key in every build, which lets its history be followed.
    const keyed = { ...attempt, key: retried?.key ?? JSON.stringify([attempt.name, testCount++]) };
    failures = failures.filter((each) => each !== retried).slice(-MAX_OPEN_FAILURES);
    if (attempt.outcome === "failed") failures.push(keyed);
    return keyed;
  });
}

/** Each slice must hold a status. */
export function buildCloudAttempts(slices: Slice[]): Attempt[] {
  const attempts = slices.map(buildCloudAttempt).sort((a, b) => a.startedAt! - b.startedAt!);
  return [...Map.groupBy(attempts, ({ name }) => name)].flatMap(([name, own]) =>
    name === undefined
      ? own.map((each) => ({ ...each, name: `Session ${each.slices[0].session.summary.id}` }))
      : assignKeys(own)
  );
}
