import { costly } from "../shared/problems.ts";
import { type Expr, operandsOf } from "./ast.ts";

const MAX_DEVICE_VISITS = 1e8;

/** Our shortcuts could answer such a query, but the device has none, and a local hit is sent there for confirmation. */
export function refuseCubic(expr: Expr, elements: number): void {
  const scans = nestedScans(expr, true);
  if (scans >= 3 && elements ** scans > MAX_DEVICE_VISITS) {
    throw costly(
      `The XPath nests ${scans} searches of the whole screen, which would stall the device. ` +
        "Inside a predicate, start a path with .// and not with //",
    );
  }
}

/** How deeply searches of the whole document are nested in each other's predicates. */
function nestedScans(expr: Expr, isTop: boolean): number {
  const deepest = (parts: Expr[], atTop: boolean): number =>
    Math.max(0, ...parts.map((part) => nestedScans(part, atTop)));
  let scans = deepest(operandsOf(expr), isTop);
  if (expr.kind === "filter") return Math.max(scans, Math.min(scans, 1) + deepest(expr.predicates, false));
  if (expr.kind !== "path") return scans;
  let isWide = scans > 0;
  for (const { axis, predicates } of expr.steps) {
    isWide ||= axis === "following" || axis === "preceding" ||
      (axis.startsWith("descendant") && (isTop || expr.from === "root"));
    scans = Math.max(scans, Number(isWide) + deepest(predicates, false));
  }
  return scans;
}
