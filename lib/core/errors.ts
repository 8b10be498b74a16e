/**
 * A stable code, with any facts as further fields. Each layer defines its codes, and `report/` has the text for each.
 */
export interface Coded {
  code: string;
}

/** A failure that the user or the model can act on. */
export class UserError<Problem extends Coded = Coded> extends Error {
  constructor(readonly problem: Problem, options?: ErrorOptions) {
    super(problem.code, options);
  }
}

export type UsageProblem = { code: "bad_usage"; message: string; next: string };

/**
 * An error in the arguments of a tool or command. Only those layers, being above `report/`, write their own messages.
 */
export function usageError(message: string, next = "run mcp-appium --help"): UserError<UsageProblem> {
  return new UserError({ code: "bad_usage", message, next });
}

/** Returns the error's problem if the error is of the class `kind` and has this code. */
export function problemOf<Problem extends Coded, Code extends Problem["code"]>(
  error: unknown,
  kind: new (problem: Problem) => UserError<Problem>,
  code: Code,
): (Problem & { code: Code }) | undefined {
  return error instanceof kind && error.problem.code === code ? error.problem as never : undefined;
}

/** Why our own engine cannot evaluate a locator. A `costly` locator must not be sent to the driver either. */
export class LocatorProblem extends Error {
  constructor(readonly kind: "invalid" | "unchecked" | "costly", message: string) {
    super(message);
  }
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
