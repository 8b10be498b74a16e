// Matches the arguments of a call to the parameters of a function.
import type { Call, Expr, FunctionDef, Parameter } from "../code/model.ts";
import { findIteratedList } from "./library_calls.ts";
import type { Calls } from "./resolved.ts";

/** False when the call has more arguments than the function takes. */
export function acceptsArguments({ parameters }: FunctionDef, { items }: Call): boolean {
  return items.length <= parameters.length || parameters.some(({ isRest }) => isRest) || items.some(({ key }) => key);
}

/** False when the call has fewer arguments than the function needs. */
export function hasRequiredArguments({ parameters }: FunctionDef, { items }: Call): boolean {
  const required = parameters.filter(({ isOptional }) => !isOptional);
  return items.length >= required.length || items.some(({ isSpread }) => isSpread);
}

/** Returns the value that a parameter gets, or undefined when `calls` has no call of its function. */
export function findArgument(parameter: Parameter, calls: Calls): Expr | undefined {
  const { func, name, isRest, byDefault } = parameter;
  const position = func.parameters.indexOf(parameter);
  const list = position === 0 && func.parent?.kind === "call" ? findIteratedList(func.parent) : undefined;
  if (list) return { ...parameter, kind: "item", of: list };

  const call = calls.get(func);
  if (!call) return undefined;
  const named = call.items.filter(({ key }) => key);
  const byName = named.find(({ key }) => key!.name === name);
  if (byName) return byName;

  const positional = call.items.filter(({ key }) => !key);
  const spreadAt = positional.findIndex(({ isSpread }) => isSpread);
  if (spreadAt >= 0 && spreadAt <= position) {
    const spread = positional[spreadAt];
    return isRest ? spread : { ...parameter, kind: "item", of: spread, by: position - spreadAt };
  }
  if (isRest) return { ...call, kind: "list", items: positional.slice(position) };
  // Ruby gathers the named arguments into a hash, and passes that as the next positional argument.
  if (position === positional.length && !byDefault && named.length > 0) return { ...call, kind: "table", items: named };
  return positional[position] ?? byDefault ?? { ...parameter, kind: "unknown" };
}
