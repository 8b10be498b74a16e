// Ties a failed result to the command that it surely quotes (quoted.ts), and to the commands around that one.
//
// If the tests have a session each, or close the app between them, the result gets that whole stretch. In a shared
// session it gets only the commands that were sent so shortly before the quoted one that they must be the same test's.
import { firstWhere } from "../../../core/collections.ts";
import type { Slice } from "../../analyze/attempt.ts";
import { cutAtTeardowns, indexIn } from "../../analyze/slices.ts";
import { usesScreen } from "../../trace/commands.ts";
import { endOf } from "../../trace/model.ts";
import type { TestResult } from "../model.ts";
import { type Claim, type Evidence, fitsDuration } from "./claims.ts";
import type { Quotable } from "./quoted.ts";

/** `from` is the index after the commands of the test before. */
function cutAround(unit: Slice, { first, last, isResolved }: Quotable, { ms = 0 }: TestResult, from: number): Slice {
  const { session, commands } = unit;
  const firstIndex = indexIn(unit, first);
  let end = indexIn(unit, last) + 1;
  if (isResolved && ms > 0) {
    // The later tries may be the next test's.
    end = Math.max(firstIndex + 1, Math.min(end, firstWhere(commands, (each) => endOf(each) > first.at + ms)));
  }
  while (end < commands.length && !usesScreen(commands[end])) end++;
  // The test had ended by the time of the next use of the screen, so it had started `ms` before that.
  const latestEnd = commands[end]?.at ?? endOf(commands.at(-1)!);
  const start = Math.min(firstIndex, Math.max(from, firstWhere(commands, ({ at }) => at >= latestEnd - ms)));
  return { session, commands: commands.slice(start, end) };
}

export function tieByQuote({ open, slices, quotes }: Evidence): Claim[] {
  const units = slices.flatMap(cutAtTeardowns);
  const bySession = Map.groupBy(units, ({ session }) => session);
  const hasUnitForEach = units.length >= open.values().filter(({ outcome }) => outcome !== "skipped").toArray().length;
  const located = [...quotes.sure].flatMap(([result, quoted]) => {
    const own = bySession.get(quoted.slice.session) ?? [];
    const unit = own[firstWhere(own, ({ commands }) => commands.at(-1)!.id >= quoted.last.id)];
    return open.has(result) && unit?.commands[0].id <= quoted.first.id ? [{ result, quoted, unit }] : [];
  });
  return [...Map.groupBy(located, ({ unit }) => unit)].flatMap(([unit, inUnit]) => {
    const [{ result, quoted }] = inUnit;
    const isOwnUnit = hasUnitForEach && inUnit.length === 1 && !quoted.isResolved &&
      fitsDuration(unit, result);
    if (isOwnUnit) return [{ result, slices: [unit] }];
    let from = 0;
    return inUnit.sort((a, b) => a.quoted.first.id - b.quoted.first.id).map((each) => {
      const slice = cutAround(unit, each.quoted, each.result, from);
      from = indexIn(unit, slice.commands.at(-1)!) + 1;
      return { result: each.result, slices: [slice] };
    });
  });
}
