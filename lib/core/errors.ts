/** A failure that the user or the model can act on: what went wrong, and what to do next. */
export class UserError extends Error {
  constructor(message: string, readonly next: string, options?: ErrorOptions) {
    super(message, options);
  }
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
