/** A stable code, and the facts beside it. Each layer lists its own, and `report/` words them all. */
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

/** For the tools and commands, which stand above `report/` and word the faults in their own arguments. */
export function usageError(message: string, next = "run mcp-appium --help"): UserError<UsageProblem> {
  return new UserError({ code: "bad_usage", message, next });
}

/** The error's problem, if it has this code. */
export function problemOf<Problem extends Coded, Code extends Problem["code"]>(
  error: unknown,
  kind: new (problem: Problem) => UserError<Problem>,
  code: Code,
): (Problem & { code: Code }) | undefined {
  return error instanceof kind && error.problem.code === code ? error.problem as never : undefined;
}

/** Why a locator has no local answer. `costly` ones must never be forwarded to a driver either. */
export class LocatorProblem extends Error {
  constructor(readonly kind: "invalid" | "unchecked" | "costly", message: string) {
    super(message);
  }
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
