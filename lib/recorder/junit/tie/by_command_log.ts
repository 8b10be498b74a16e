// Ties the results of WebdriverIO, whose reports list the commands of each test.
//
// Every find from the first test's start is listed, so the tests' finds are the last ones of their session. The rule
// counts back from the end, and checks that each test's first and last finds have the locators that the report gives.
//
// Example: a session has 7 finds, and its two tests list 2 and 4. The first find is a hook's, the next two are the first
// test's, and the last four are the second test's.
import type { Slice } from "../../analyze/attempt.ts";
import { findOf } from "../../trace/subject.ts";
import type { TestResult } from "../model.ts";
import type { Claim, Evidence } from "./claims.ts";

/** The report shortens a long locator, but keeps at least this much. */
const COMPARED_CHARS = 100;

function cutByFinds({ session, commands }: Slice, results: TestResult[]): Claim[] {
  const findIndexes = commands.keys().filter((i) => commands[i].kind === "find").toArray();
  const hasLocator = (nth: number, logged: string) =>
    findOf(commands[findIndexes[nth]])?.value.slice(0, COMPARED_CHARS) === logged.slice(0, COMPARED_CHARS);
  const claims: Claim[] = [];
  let findsLeft = findIndexes.length;
  let end = commands.length;
  for (const result of results.toReversed()) {
    const { count, first, last } = result.finds!;
    if (findsLeft < count || !hasLocator(findsLeft - count, first) || !hasLocator(findsLeft - 1, last)) return [];
    findsLeft -= count;
    claims.push({ result, slices: [{ session, commands: commands.slice(findIndexes[findsLeft], end) }] });
    end = findIndexes[findsLeft];
  }
  return claims;
}

export function tieByCommandLog({ timings, open, slices }: Evidence): Claim[] {
  const byId = Map.groupBy(slices, ({ session }) => session.summary.id);
  const logged = [...timings.keys()].flatMap(({ tests }) => tests)
    .filter((result) => open.has(result) && result.finds && result.sessionIds?.length === 1);
  return [...Map.groupBy(logged, ({ sessionIds }) => sessionIds![0])].flatMap(([id, results]) => {
    const [slice, another] = byId.get(id) ?? [];
    return slice && !another ? cutByFinds(slice, results) : [];
  });
}
