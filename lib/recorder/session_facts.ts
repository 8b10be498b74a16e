// Reads from a session's capabilities the facts that open its trace.
import { summaryOf } from "../session/connect/discovery.ts";
import type { Session } from "../session/session.ts";
import { chooseAppFolder } from "./baselines/app.ts";
import { readTestName } from "./trace/cloud.ts";
import type { SessionFacts } from "./trace/events.ts";
import type { Secrets } from "./trace/secrets.ts";

export function describeSession(session: Session, secrets: Secrets): SessionFacts {
  const { created: _, ...summary } = summaryOf(session);
  const { newCommandTimeout, webSocketUrl } = session.capabilities;
  const idleLimitMs = Number(newCommandTimeout ?? NaN) * 1000;
  const testName = readTestName(session.capabilities);
  return {
    summary,
    appFolder: chooseAppFolder(session),
    testName: testName && secrets.maskName(testName),
    idleLimitMs: idleLimitMs >= 0 && idleLimitMs < Number.MAX_SAFE_INTEGER / 2 ? idleLimitMs : undefined,
    hasBidi: typeof webSocketUrl === "string" || undefined,
  };
}
