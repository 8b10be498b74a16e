import { costly } from "../shared/problems.ts";
import { type Expr, operandsOf } from "./ast.ts";

const MIN_REFUSED_SCANS = 3;
const MAX_DEVICE_VISITS = 1e8;

/**
 * Refuses an XPath that nests searches of the whole screen, such as `//*[count(//*[count(//*) > 1]) > 1]`. Our engine
 * might answer it from its caches. But a locator that matches may be sent to the device, which would stall.
 */
export function refuseNestedScans(expr: Expr, elements: number): void {
  const scans = countNestedScans(expr, true);
  if (scans >= MIN_REFUSED_SCANS && elements ** scans > MAX_DEVICE_VISITS) {
    throw costly(
      `The XPath nests ${scans} searches of the whole screen, which would stall the device. ` +
        "Inside a predicate, start a path with .// and not with //",
    );
  }
}

/** Counts how deeply searches of the whole document are nested in each other's predicates. */
function countNestedScans(expr: Expr, isTop: boolean): number {
  const deepest = (parts: Expr[], atTop: boolean): number =>
    Math.max(0, ...parts.map((part) => countNestedScans(part, atTop)));
  let scans = deepest(operandsOf(expr), isTop);
  if (expr.kind === "filter") return Math.max(scans, Math.min(scans, 1) + deepest(expr.predicates, false));
  if (expr.kind !== "path") return scans;
  let isScan = scans > 0;
  for (const { axis, predicates } of expr.steps) {
    isScan ||= axis === "following" || axis === "preceding" ||
      (axis.startsWith("descendant") && (isTop || expr.from === "root"));
    scans = Math.max(scans, Number(isScan) + deepest(predicates, false));
  }
  return scans;
}
