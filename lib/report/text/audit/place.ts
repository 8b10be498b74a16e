// How the audit's replies show a locator, and the file and line where it is written.
import type { Locator } from "../../../core/locator.ts";
import { escapeInvisible } from "../../../core/text.ts";
import { printLocator } from "../../../locator/syntax/target.ts";
import { type Expr, sourceOf } from "../../../audit/code/model.ts";
import { echo } from "../locators/finding.ts";

export function lineOf(expr: Expr): number {
  return sourceOf(expr).positionOf(expr.at).line;
}

/** For example `tests/login.py:12`. */
export function placeOf(expr: Expr): string {
  return `${escapeInvisible(sourceOf(expr).path)}:${lineOf(expr)}`;
}

export function showLocator(locator: Locator): string {
  return echo(printLocator(locator));
}
