// What a line of a trace must hold to be read. A later release may add fields, codes and events within the format, so
// whatever this release does not know is dropped.
import { z } from "zod";
import type { RunEvent, SessionEvent } from "./events.ts";
import { NAMES } from "./layout.ts";
import { COMMAND_KINDS, type Find } from "./subject.ts";

export const text = z.string();
export const time = z.number().min(0).max(8.64e15);
export const count = z.number().int().min(0);
export const flag = z.boolean().optional();

/** A parent is checked by a call, because zod cannot compile a schema that holds itself, and reads it far more slowly. */
const parent = z.unknown().transform((value): Find["within"] => target.parse(value)).optional();
export const FIND = { using: text, value: text, within: parent };
const find: z.ZodType<Find> = z.object(FIND);
const target = z.union([find, z.literal("unknown")]).optional();
export const STEP_BEFORE = z.object({ verb: text, target }).optional();
export const SUBJECT = { kind: z.enum(COMMAND_KINDS).catch("chore"), verb: text, target, nth: count.optional() };
export const SUMMARY = z.object({ id: text, platform: text, device: text, app: text });

const problem = z.looseObject({ code: text });
const outcome = z.enum(["passed", "failed", "skipped"]).optional().catch(undefined);

export const SCREEN_FACTS = {
  platform: text.optional(),
  setup: z.object({ appPackage: text.optional(), settings: z.record(text, z.unknown()) }).optional(),
  alert: text.optional(),
  shortFields: z.array(z.object({ target, nth: count.optional(), typedLength: count, heldLength: count })).optional(),
  problem: problem.optional(),
};

/** For each type of event, the schema of its other fields. */
export type EventSchemas<Event extends { type: string }> = {
  [Type in Event["type"]]: z.ZodType<Omit<Extract<Event, { type: Type }>, "type">>;
};

export const SESSION_EVENTS: EventSchemas<SessionEvent> = {
  session: z.object({
    summary: SUMMARY,
    appFolder: text.regex(NAMES.app).optional(),
    testName: text.optional(),
    idleLimitMs: time.optional(),
    hasBidi: flag,
  }),
  command: z.object({
    ...SUBJECT,
    id: count,
    at: time,
    ms: time,
    heldMs: time.optional(),
    element: text.optional(),
    matches: count.optional(),
    isList: flag,
    mayBeStrict: flag,
    wasFoundBefore: flag,
    wasAbsentBefore: flag,
    healedBy: find.optional(),
    foundBy: find.optional(),
    error: text.optional(),
    message: text.optional(),
    value: text.optional(),
    state: flag,
    implicitMs: time.optional(),
    cloud: z.object({ name: text.optional(), outcome, message: text.optional() }).optional(),
    test: text.optional(),
    inTeardown: flag,
    place: z.object({ file: text, line: count.optional() }).optional(),
  }),
  crash: z.object({ lines: z.array(text) }),
  capture: z.object({
    ...SCREEN_FACTS,
    before: count,
    at: time,
    ms: time,
    why: z.enum(["failure", "baseline", "end", "late", "heal"]).catch("baseline"),
    found: z.array(find).optional(),
    source: text.regex(NAMES.source).optional(),
    screenshot: text.regex(NAMES.screenshot).optional(),
  }),
};

export const RUN_EVENTS: EventSchemas<RunEvent> = {
  run: z.object({ format: count, at: time, build: text.optional() }),
  test: z.object({
    event: z.enum(["start", "result", "end"]),
    id: text,
    at: time,
    name: text.optional(),
    suite: text.optional(),
    hook: flag,
    file: text.optional(),
    line: count.optional(),
    outcome,
    message: text.optional(),
  }),
  problem: z.object({ problem }),
  end: z.object({ at: time }),
};
