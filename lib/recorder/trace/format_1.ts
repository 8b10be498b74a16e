// Reads a run of record format 1 into the model.
//
// Format 1 has a JSON file for each session and for each graded record. Of the commands, it kept only the last twelve
// before each record, the values that were read, and the times at which the app was closed. Those become the session's
// commands, which is enough to tie JUnit results to it. The records keep their stored grades.
import { z } from "zod";
import type { SessionSummary } from "../../session/problems.ts";
import type { Recorded, TestRecord, TestStep } from "../analyze/record.ts";
import type { FileReader } from "./file_reader.ts";
import { FORMAT_1_NAMES, NAMES } from "./layout.ts";
import type { Command, Run, SessionTrace } from "./model.ts";
import { count, FIND, flag, SCREEN_FACTS, STEP_BEFORE, SUBJECT, SUMMARY, text, time } from "./schema.ts";
import { stepKey } from "./subject.ts";

const steps = z.array(
  z.object({ ...SUBJECT, count, at: time, matches: count.optional(), error: text.optional(), value: text.optional() }),
);

const RECORD_FILE = z.object({
  format: z.literal(1),
  kind: z.enum(["miss", "action", "last screen"]),
  session: SUMMARY,
  test: text.optional(),
  app: text.regex(NAMES.app).optional(),
  subject: z.object(SUBJECT),
  after: STEP_BEFORE,
  error: text.optional(),
  message: text.optional(),
  matches: count.optional(),
  count,
  firstAt: time,
  at: time,
  arrivedAt: time.optional(),
  steps,
  excuse: z.enum(["carried_on", "just_there", "empty_list", "existence_check", "never_there", "counting"]).optional()
    .catch("carried_on"),
  tookScreenshot: flag,
  note: z.enum(["earlier_screen", "last_screen", "after_teardown", "bidi"]).optional().catch(undefined),
  screen: z.object({
    ...SCREEN_FACTS,
    source: text.regex(FORMAT_1_NAMES.source).optional(),
    screenshot: text.regex(FORMAT_1_NAMES.screenshot).optional(),
  }),
});

const SESSION_FILE = z.object({
  format: z.literal(1),
  session: SUMMARY,
  startedAt: time,
  endedAt: time.optional(),
  teardowns: z.array(time),
  activeAt: time.optional(),
  readings: steps,
  found: z.array(z.object({ ...FIND, after: STEP_BEFORE, at: time })).optional(),
  slowSourceMs: time.optional(),
});

type SessionFile = z.infer<typeof SESSION_FILE>;

/** The id is set once all of a session's commands are sorted. */
const buildCommand = (facts: Omit<Command, "id" | "ms">): Command => ({ id: 0, ms: 0, ...facts });

function convertStep({ kind, verb, target, nth, at, matches, error, value }: TestStep): Command {
  const found = kind === "find" && error === undefined ? matches ?? 1 : undefined;
  return buildCommand({ kind, verb, target, nth, at, matches: found, error, value });
}

function convertSessionFile({ startedAt, endedAt, teardowns, activeAt, readings, found = [] }: SessionFile): Command[] {
  return [
    buildCommand({ kind: "session", verb: "new session", at: startedAt }),
    ...found.map(({ after, at, ...target }) =>
      buildCommand({ kind: "find", verb: "find", target, after, at, matches: 1 })
    ),
    ...readings.map(convertStep),
    ...activeAt === undefined ? [] : [buildCommand({ kind: "find", verb: "find", target: "unknown", at: activeAt })],
    ...teardowns.map((at) => buildCommand({ kind: "chore", verb: "appium/app/close", at })),
    ...endedAt === undefined ? [] : [buildCommand({ kind: "quit", verb: "quit", at: endedAt })],
  ];
}

function convertRecord({ kind, subject, after, at, error, message, matches = 0 }: TestRecord): Command {
  const found = kind === "miss" && error === undefined ? matches : undefined;
  return buildCommand({ ...subject, after, at, error, message, matches: found });
}

function buildSession(
  id: string,
  summary: SessionSummary,
  file: SessionFile | undefined,
  all: Recorded[],
): SessionTrace {
  const graded = all.map((recorded) => ({ recorded, command: convertRecord(recorded.record) }));
  const own = new Set(graded.map(({ command }) => command));
  const keyOf = (command: Command) => `${command.at}${stepKey(command)}`;
  const ownKeys = new Set([...own].map(keyOf));
  // The same command may be stored with several records, and in the session's file.
  const others = new Map(
    [...all.flatMap(({ record }) => record.steps.map(convertStep)), ...file ? convertSessionFile(file) : []]
      .filter((command) => !ownKeys.has(keyOf(command))).map((command) => [keyOf(command), command]),
  );
  const rank = ({ kind }: Command) => kind === "session" ? 0 : kind === "chore" ? 2 : kind === "quit" ? 3 : 1;
  const commands = [...others.values(), ...own].sort((a, b) => a.at - b.at || rank(a) - rank(b));
  for (const [i, command] of commands.entries()) command.id = i;
  const [first] = all;
  return { id, summary, appFolder: first?.record.app, testName: first?.record.test, commands, captures: [], graded };
}

export async function readFormat1Run(
  reader: FileReader,
  folder: string,
  runId: string,
): Promise<Pick<Run, "sessions" | "problems">> {
  const files = (await reader.readJsonFiles(folder, FORMAT_1_NAMES.session, SESSION_FILE)).map(([, file]) => file);
  const records = (await reader.readJsonFiles(folder, FORMAT_1_NAMES.record, RECORD_FILE))
    .map(([name, { screen, excuse, format: _, ...record }]): Recorded => ({
      ...reader.openScreen(folder, screen),
      id: `${runId}/${name.replace(".json", "")}`,
      record: { ...record, expectedReason: excuse },
    }));
  // A server may give a new session the id of an ended one. A record belongs to the last that had started by its time.
  const groups = Map.groupBy(records, ({ record: { session, at } }) => {
    const sameId = files.filter((file) => file.session.id === session.id);
    return sameId.findLast(({ startedAt }) => startedAt <= at) ?? sameId[0] ?? session.id;
  });
  const sessions = [...new Set([...files, ...groups.keys()])].map((key, i) => {
    const own = groups.get(key) ?? [];
    const file = typeof key === "string" ? undefined : key;
    return buildSession(`${runId}/session-${i + 1}`, file?.session ?? own[0].record.session, file, own);
  });
  const ms = files.reduce((slowest, { slowSourceMs = 0 }) => Math.max(slowest, slowSourceMs), 0);
  const problems = ms > 0 ? [{ code: "source_slow", ms }] : [];
  return { sessions, problems };
}
