// Reads how a call asks the client to search: for one element or several, and from the screen or from an element.
import { type Call, type Expr, SELF } from "../code/model.ts";
import type { Use } from "./find.ts";
import { isAnnotation, type Pair, readFinder } from "./forms.ts";

/** The names that suites give to their driver, such as `driver`, `session`, `d` and `wd`. */
const DRIVER_NAME = /driver|session|browser|client|^(\w?dr?v?|app|current|android|ios|page)$/i;
/** A class with static methods, or Selenium's expected conditions. */
const CLASS_OR_MODULE = /^([A-Z]\w*|ec|expected_conditions)$/;

const isNamedLikeDriver = (expr?: Expr) => expr?.kind === "name" && DRIVER_NAME.test(expr.name);

/** True when the receiver of a find is an element, as in `row.findElement(…)`. */
function startsAtElement({ callee: { of: receiver } }: Call): boolean {
  if (!receiver) return false;
  if (receiver.kind === "name" && CLASS_OR_MODULE.test(receiver.name)) return false;
  const name = receiver.kind === "call" ? receiver.callee : receiver;
  if (name.kind !== "name") return true;
  // A driver may be kept in a ThreadLocal, as in `driver.get().findElement(…)`.
  const isWrappedDriver = /^(get|value)$/i.test(name.name) && isNamedLikeDriver(name.of);
  return name.name !== SELF && !isNamedLikeDriver(name) && !isWrappedDriver;
}

/** Returns undefined when the call does not search, as `By.id("pay")` does not. */
export function readUse(call: Call, pair?: Pair): Use | undefined {
  if (isAnnotation(call)) {
    // In `@FindBys({@FindBy(…), @FindBy(…)})`, each locator searches inside the matches of the one before.
    const outer = call.parent?.parent;
    const isChained = outer?.kind === "call" && outer.callee.name.endsWith("Bys");
    return { isMany: isChained || /\b(I?List|Collection)</.test(call.annotates!), isScoped: isChained };
  }
  const isMany = pair?.isMany ?? readFinder(call)?.isMany;
  return isMany === undefined ? undefined : { isMany, isScoped: startsAtElement(call) };
}
