// Ties commands to a reporter's attempts when tests ran in parallel, and their requests did not say which sent them.
//
// Input: one run's reported attempts, whose times are exact, and its other commands. Output: both, with the sure ties.
//
// 1. List the attempts that were running for as long as a slice used the screen.
// 2. If one of them has sent other commands in that session, or its failure names the session, the slice is its own.
// 3. Otherwise the slice must be a whole session. Rule out the attempts that were using another session at that time.
// 4. If one attempt is left, tie the slice to it. Repeat, since each tie may rule out an attempt for another slice.
//
// Example: A runs from 0 s to 30 s, and B from 5 s to 15 s. A session from 1 s to 29 s can only be A's. A session from
// 6 s to 14 s lies within both, but A was busy, so it is B's.
import { findSessionIds } from "../junit/failure.ts";
import type { Attempt, Slice } from "./attempt.ts";
import { activeSpanOf, indexBySpan, isWithin, joinSlices, measureOverlap, type Span, spanOf } from "./slices.ts";

const MAX_ROUNDS = 10;

const spanOfAttempt = ({ startedAt = 0, ms }: Attempt): Span => ({ from: startedAt, to: startedAt + ms });

function findOwner(slice: Slice, running: Attempt[], slicesOf: Map<Attempt, Slice[]>): Attempt | undefined {
  const { session, commands } = slice;
  const active = activeSpanOf(slice);
  const isInSession = (attempt: Attempt) =>
    slicesOf.get(attempt)!.some((each) => each.session === session) ||
    findSessionIds(attempt.failure?.message ?? "")?.includes(session.summary.id);
  const inSession = running.filter(isInSession);
  const isFree = (attempt: Attempt) =>
    slicesOf.get(attempt)!.every((each) => measureOverlap(spanOf(each), active) <= 0);
  const isWhole = commands.length === session.commands.length;
  const possible = (inSession.length > 0 || !isWhole ? inSession : running.filter(isFree))
    .filter((attempt) => isWithin(active, spanOfAttempt(attempt)));
  return possible.length === 1 ? possible[0] : undefined;
}

export function tieParallelTests(attempts: Attempt[], slices: Slice[]): { attempts: Attempt[]; rest: Slice[] } {
  const listRunning = indexBySpan(attempts, spanOfAttempt);
  const slicesOf = new Map(attempts.map((attempt) => [attempt, [...attempt.slices]]));
  // While only one test is running, the recorder knows whether a request is that test's.
  const running = new Map(slices.map((slice) => [slice, listRunning(spanOf(slice))]));
  let rest = slices;
  for (let round = 0; round < MAX_ROUNDS; round++) {
    const owners = rest.map((slice) =>
      running.get(slice)!.length > 1 && findOwner(slice, running.get(slice)!, slicesOf)
    );
    if (!owners.some(Boolean)) break;
    for (const [i, owner] of owners.entries()) if (owner) slicesOf.get(owner)!.push(rest[i]);
    rest = rest.filter((_, i) => !owners[i]);
  }
  return { attempts: attempts.map((attempt) => ({ ...attempt, slices: joinSlices(slicesOf.get(attempt)!) })), rest };
}
