import { UserError } from "../core/errors.ts";

/** Our own codes, for a request that got no WebDriver answer. */
export type Fault = "unreachable" | "no answer" | "connection lost" | "bad reply" | "refused";

export class WebDriverError extends UserError {
  /** `code` is a Fault, or the `error` field of the server's reply. */
  constructor(readonly code: Fault | string, message: string, next: string) {
    super(message, next);
  }
}

export function hasCode<Code extends string>(
  error: unknown,
  ...codes: Code[]
): error is WebDriverError & { code: Code } {
  return error instanceof WebDriverError && codes.includes(error.code as Code);
}

export function isUnsupported(error: unknown): boolean {
  return hasCode(error, "unknown command", "unknown method", "unsupported operation");
}

/** True when the driver did answer, and the session is still there: the command alone failed. */
export function isCommandFailure(error: unknown): error is WebDriverError {
  return error instanceof WebDriverError &&
    !hasCode(error, "unreachable", "no answer", "connection lost", "refused", "invalid session id");
}

/** For a request that the caller can do without. */
export function orNothing(error: unknown): undefined {
  if (isCommandFailure(error)) return undefined;
  throw error;
}

/** A driver's message without the preamble that Appium 2 puts before it. */
export function withoutPreamble(message: string): string {
  return message.replace(/^An unknown server-side error .*?Original error: /s, "");
}

const LEGACY_ERRORS: Record<number, string> = { 6: "invalid session id", 7: "no such element", 9: "unknown command" };

/** The W3C name of a numeric `status`, which WinAppDriver and old servers still send. */
export function legacyError(status: unknown): string | undefined {
  return typeof status === "number" ? LEGACY_ERRORS[status] : undefined;
}
