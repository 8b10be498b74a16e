// Finds a wait that ran out although no request failed, such as a wait for a spinner to go.
//
// Input: the commands of one test. The test must end with requests about one element that are repeated with pauses,
// and that all get the same answers. A wait that succeeds ends with a different answer, so it is never taken for this.
// Example: `find spinner` and `get displayed: true`, eight times at intervals of 250 ms, and then the quit.
import { usesScreen } from "../trace/commands.ts";
import { type Command, endOf } from "../trace/model.ts";
import { isSameTarget } from "../trace/subject.ts";

export interface StuckWait {
  first: Command;
  /** The last request that says what the test was waiting on: a read of the element, or else its find. */
  last: Command;
  count: number;
}

const MIN_ROUNDS = 4;
/** Code that reads several attributes of one element repeats its find too, but with no pause in between. */
const MIN_PAUSE_MS = 50;

const answerOf = ({ matches, value, state, error }: Command) => JSON.stringify([matches, value, state, error]);

export function findStuckWait(commands: Command[]): StuckWait | undefined {
  const end = commands.findLastIndex(usesScreen);
  const last = commands[end];
  if (!last || last.kind === "interaction" || typeof last.target !== "object") return undefined;
  const rounds = new Map<string, { answer: string; count: number }>();
  let start = end + 1;
  let pausedMs = 0;
  for (; start > 0; start--) {
    const command = commands[start - 1];
    const isLook = command.kind === "find" ? command.matches! > 0 : command.kind === "read" && !command.error;
    if (!isLook || !isSameTarget(command.target, last.target) || (command.nth ?? 0) !== (last.nth ?? 0)) break;
    const round = rounds.getOrInsert(command.verb, { answer: answerOf(command), count: 0 });
    if (round.answer !== answerOf(command)) break;
    round.count++;
    if (start <= end) pausedMs += commands[start].at - endOf(command);
  }
  // A client may find the element once and poll only its state, so the last request alone must have been repeated.
  const count = rounds.get(last.verb)?.count ?? 0;
  if (count < MIN_ROUNDS || pausedMs < (count - 1) * MIN_PAUSE_MS) return undefined;
  return { first: commands[start], last, count };
}
