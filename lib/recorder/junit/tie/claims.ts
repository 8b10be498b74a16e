// What the rules of junit/tie.ts take and give.
import { firstWhere } from "../../../core/collections.ts";
import type { Slice } from "../../analyze/attempt.ts";
import { activeSpanOf, lengthOf } from "../../analyze/slices.ts";
import type { TestResult, TestSuite } from "../model.ts";
import type { Quotable, Quotes } from "./quoted.ts";
import type { Timing } from "./windows.ts";

export interface Evidence {
  /** The suites that are of this build. */
  timings: Map<TestSuite, Timing>;
  /** The results that are not tied yet. */
  open: Set<TestResult>;
  /** The commands that are not tied yet. */
  slices: Slice[];
  quotes: Quotes;
}

/** A rule's finding that a result sent these commands. Each slice is a part of one of `Evidence.slices`. */
export interface Claim {
  result: TestResult;
  slices: Slice[];
}

export type Rule = (evidence: Evidence) => Claim[];

/** Some runners round a duration to this. */
const ROUNDING_MS = 100;

/** A slice that was in use for longer than the test took may hold the commands of other tests too. */
export function fitsDuration(slice: Slice, { ms = Infinity }: TestResult): boolean {
  return lengthOf(activeSpanOf(slice)) <= ms + ROUNDING_MS;
}

function holds({ session, commands }: Slice, { slice, first, last }: Quotable): boolean {
  return session === slice.session && first.id <= commands.at(-1)!.id && last.id >= commands[0].id;
}

/** False if the result names another session than the claim's, or quotes only commands outside the claim. */
export function agreesWithText({ result, slices }: Claim, { possible, sure }: Quotes): boolean {
  const { sessionIds } = result;
  if (sessionIds && !slices.some(({ session }) => sessionIds.includes(session.summary.id))) return false;
  const quoted = sure.has(result) ? [sure.get(result)!] : possible.get(result);
  return !quoted || slices.some((slice) => {
    const earlier = firstWhere(quoted, ({ first }) => first.at > slice.commands.at(-1)!.at);
    for (let i = earlier - 1; i >= 0; i--) if (holds(slice, quoted[i])) return true;
    return false;
  });
}

/** Drops the claims that share a command with another claim. */
export function removeConflicts(claims: Claim[]): Claim[] {
  const parts = claims.flatMap((claim) =>
    claim.slices.map(({ session, commands }) => ({ claim, session, from: commands[0].id, to: commands.at(-1)!.id }))
  );
  const conflicting = new Set<Claim>();
  for (const own of Map.groupBy(parts, ({ session }) => session).values()) {
    let [longest, ...later] = own.sort((a, b) => a.from - b.from);
    for (const part of later) {
      if (part.from <= longest.to) conflicting.add(part.claim).add(longest.claim);
      if (part.to > longest.to) longest = part;
    }
  }
  return claims.filter((claim) => !conflicting.has(claim));
}
