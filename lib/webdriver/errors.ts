import { problemOf, UserError } from "../core/errors.ts";

export type ServerProblem =
  | { code: "bad_url" | "reply_too_large" }
  | { code: "server_down" | "no_answer" | "connection_lost" | "bad_certificate"; address: string }
  | { code: "net_not_permitted"; address: string; host: string }
  /** `origin` is where the redirect leads. It is absent for a redirect loop. */
  | { code: "redirected"; address: string; origin?: string }
  | { code: "credentials_refused" | "not_a_reply"; address: string; status: number }
  | {
    code: "reply_lacks";
    what: "session id" | "page source" | "screenshot" | "element reference" | "list of elements" | "rectangle" | "log";
  }
  /** `said` is the driver's message, already redacted. */
  | { code: "driver_error"; error: string; said: string }
  | { code: "session_ended"; id: string };

export class ServerError extends UserError<ServerProblem> {}

/** After these errors, the request is known not to have reached the driver. */
export const NEVER_SENT: string[] = [
  "server_down",
  "net_not_permitted",
  "bad_certificate",
  "credentials_refused",
  "redirected",
];
const UNANSWERED = [...NEVER_SENT, "no_answer", "connection_lost", "session_ended", "bad_url", "reply_too_large"];

/** True if the error is one of `names`. Each is one of our codes or a WebDriver error, such as "no such element". */
export function failedWith(error: unknown, ...names: string[]): boolean {
  return error instanceof ServerError &&
    names.includes(error.problem.code === "driver_error" ? error.problem.error : error.problem.code);
}

/** The driver's error and message, or an empty string if the error did not come from the driver. */
export function driverMessage(error: unknown): string {
  const problem = problemOf(error, ServerError, "driver_error");
  return problem ? `"${problem.error}": ${problem.said}` : "";
}

export function isUnsupported(error: unknown): boolean {
  const status = problemOf(error, ServerError, "not_a_reply")?.status;
  return status === 404 || status === 405 ||
    failedWith(error, "unknown command", "unknown method", "unsupported operation");
}

/** True if only this request failed: the driver answered, and the session is still running. */
export function isRequestFailure(error: unknown): error is ServerError {
  return error instanceof ServerError && !failedWith(error, ...UNANSWERED, "invalid session id");
}

/** A `catch` handler for an optional request. It ignores the request's own failure, and rethrows anything worse. */
export function ignoreRequestFailure(error: unknown): undefined {
  if (isRequestFailure(error)) return undefined;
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
