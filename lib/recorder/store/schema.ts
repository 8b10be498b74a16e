// What a JSON file must hold to be read. A later release may add fields and codes within the format, so unknown
// fields are dropped, and so is an optional code that we do not know.
import { z } from "zod";
import type { Coded } from "../../core/errors.ts";
import type { DriverSetup } from "../../platform/locator_rules.ts";
import {
  EXPECTED_REASONS,
  type Find,
  NOTES,
  RECORD_FORMAT,
  type SessionLog,
  type StepBefore,
  type TestRecord,
} from "../record.ts";
import { NAMES } from "./layout.ts";

/** Where a screen's files are, beside its JSON, and how to read its source as the driver would. */
export interface ScreenFiles {
  source?: string;
  screenshot?: string;
  platform?: string;
  setup?: DriverSetup;
  /** The text of a system alert that the source lacks. */
  alert?: string;
  /** Why the source or the screenshot is absent. */
  problem?: Coded;
}

export interface RecordFile extends TestRecord {
  screen: ScreenFiles;
}

/** A find that hit. */
export interface Hit extends Find {
  after?: StepBefore;
  /** The screen was read before that step, and is only taken to have stayed. */
  isAssumed?: boolean;
  /** The places, among its matches, of password fields. */
  passwordAt?: number[];
}

/** A screen on which finds hit, and those that one run saw. */
export interface KeptFile {
  format: typeof RECORD_FORMAT;
  /** When the source was read. */
  at: number;
  appVersion: string;
  screen: ScreenFiles & { source: string };
  hits: Hit[];
}

const text = z.string();
const time = z.number().min(0).max(8.64e15);
const count = z.number().int().min(0);
const flag = z.boolean().optional();
const format = z.literal(RECORD_FORMAT);

const target: z.ZodType<Find | "unknown" | undefined> = z.lazy(() =>
  z.union([z.literal("unknown"), z.object({ using: text, value: text, within: target })])
).optional();
const after = z.object({ verb: text, target }).optional();
const subject = {
  kind: z.enum(["find", "read", "interaction", "chore", "quit"]).catch("chore"),
  verb: text,
  target,
  nth: count.optional(),
};
const steps = z.array(
  z.object({ ...subject, count, at: time, matches: count.optional(), error: text.optional(), value: text.optional() }),
);
const session = z.object({ id: text, platform: text, device: text, app: text });
const screen = {
  platform: text.optional(),
  setup: z.object({ appPackage: text.optional(), settings: z.record(text, z.unknown()) }).optional(),
};

export const RECORD_FILE: z.ZodType<RecordFile> = z.object({
  format,
  kind: z.enum(["miss", "action", "last screen"]),
  session,
  test: text.optional(),
  app: text.regex(NAMES.app).optional(),
  subject: z.object(subject),
  after,
  error: text.optional(),
  message: text.optional(),
  matches: count.optional(),
  count,
  firstAt: time,
  at: time,
  arrivedAt: time.optional(),
  steps,
  excuse: z.enum(EXPECTED_REASONS).optional().catch("carried_on"),
  tookScreenshot: flag,
  note: z.enum(NOTES).optional().catch(undefined),
  screen: z.object({
    ...screen,
    source: text.regex(NAMES.source).optional(),
    screenshot: text.regex(NAMES.screenshot).optional(),
    alert: text.optional(),
    problem: z.looseObject({ code: text }).optional(),
  }),
});

export const SESSION_FILE: z.ZodType<SessionLog> = z.object({
  format,
  session,
  startedAt: time,
  endedAt: time.optional(),
  teardowns: z.array(time),
  activeAt: time.optional(),
  readings: steps,
  found: z.array(z.object({ using: text, value: text, within: target, after, at: time })).optional(),
  slowSourceMs: time.optional(),
});

export const KEPT_FILE: z.ZodType<KeptFile> = z.object({
  format,
  at: time,
  appVersion: text,
  screen: z.object({ ...screen, source: text.regex(NAMES.keptSource) }),
  hits: z.array(
    z.object({
      using: text,
      value: text,
      within: target,
      after,
      isAssumed: flag,
      passwordAt: z.array(count).optional(),
    }),
  ),
});
