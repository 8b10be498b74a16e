// The HTTP endpoint and the two request headers through which a test framework's reporter talks to the recorder.
// docs/reporters.md describes them.
import { z } from "zod";
import type { JsonObject } from "../core/json.ts";
import { headOf } from "../core/text.ts";
import type { Outbound } from "./proxy/gate.ts";
import type { JsonReply } from "./proxy/handling.ts";
import { headerOf } from "./proxy/wire.ts";
import type { RunningTests } from "./running_tests.ts";
import type { RequestOrigin } from "./session_tracer.ts";

export const REPORTER_PATH = "/mcp-appium/tests";
/** The id of the test that sends a request, and the request's place in the code as FILE:LINE. Both are URL-encoded. */
export const TEST_HEADER = "x-mcp-appium-test";
export const PLACE_HEADER = "x-mcp-appium-place";

/** A field may be null, since many JSON writers have no way to leave one out. */
const optional = <T>(type: z.ZodType<T>) => type.nullish().transform((value) => value ?? undefined);
const optionalText = (length: number) =>
  optional(z.string()).transform((text) => headOf(text ?? "", length) || undefined);

const MESSAGE = z.object({
  event: z.enum(["start", "session", "capture", "result", "end"]),
  id: z.string().min(1).max(2000),
  name: optionalText(2000),
  suite: optionalText(2000),
  file: optionalText(1000),
  line: optional(z.number().int().min(0)),
  hook: optional(z.boolean()),
  session: optionalText(200),
  outcome: optional(z.enum(["passed", "failed", "skipped"])),
  message: optionalText(20_000),
}).refine(({ event, name }) => event !== "start" || name !== undefined, "a start needs the test's name")
  .refine(
    ({ event, outcome }) => !outcome || event === "result" || event === "end",
    "only a result or an end has an outcome",
  )
  .refine(
    ({ event, session }) => event !== "session" || session !== undefined,
    "a session event needs the session's id",
  );

function refuse(message: string): JsonReply {
  return { status: 400, json: { value: { error: "invalid argument", message, stacktrace: "" } } };
}

export async function answerReporter({ method }: Outbound, body: JsonObject, tests: RunningTests): Promise<JsonReply> {
  if (method !== "POST") return refuse(`${REPORTER_PATH} takes only POST`);
  const { data, error } = MESSAGE.safeParse(body);
  if (error) return refuse(z.prettifyError(error));
  await tests.handle(data);
  return { status: 200, json: { value: null } };
}

function readHeader(request: Outbound, name: string): string | undefined {
  const value = headerOf(request, name);
  // Unlike decodeURIComponent, this decoder does not throw at a stray percent sign.
  return value === undefined
    ? undefined
    : new URLSearchParams(`=${value.replace(/[&+]/g, encodeURIComponent)}`).get("")!;
}

/** Says which test sent a request, and from which line of its code. */
export function readOrigin(request: Outbound, tests: RunningTests, sessionId?: string): RequestOrigin {
  const [, file, line] = /^(.{1,1000}):(\d{1,9})$/.exec(readHeader(request, PLACE_HEADER) ?? "") ?? [];
  return {
    test: tests.findSender(readHeader(request, TEST_HEADER), sessionId),
    place: file === undefined ? undefined : { file, line: Number(line) },
  };
}
