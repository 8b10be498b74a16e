// Tells which platform a find is written for.
//
// The evidence, strongest first: the locator's own syntax; an annotation, key, variable or condition around it that
// names a platform; the name of its class or function; the names of its file and folders.
// Example: in `isAndroid ? "id=pay" : "~Pay"`, the first locator is for Android and the second for iOS.
import {
  findPlatformInName,
  guessPlatformOfLocator,
  OTHER_PLATFORM,
  type PlatformName,
} from "../../locator/syntax/platform_signs.ts";
import { type Expr, type Guard, sourceOf, writtenAs } from "../code/model.ts";
import { type Find, pickOwnLiteral } from "./find.ts";

function inferFromCondition(guard: Guard | undefined): PlatformName | undefined {
  if (!guard) return undefined;
  const test = writtenAs(guard.test);
  const named = findPlatformInName(test);
  if (!named) return inferFromCondition(guard.outer);
  const isNegated = /^\(?\s*(!|not\b)|!=/.test(test);
  if (guard.holds) return isNegated ? OTHER_PLATFORM[named] : named;
  // The `else` of `isAndroid && isTablet` runs on both platforms.
  if (/&&|\band\b/.test(test)) return undefined;
  return isNegated ? named : OTHER_PLATFORM[named];
}

function inferFromEnclosingCode(expr: Expr): PlatformName | undefined {
  for (let at: Expr | undefined = expr; at; at = at.parent) {
    const annotation = at.kind === "call" && at.annotates !== undefined ? at.callee.name : "";
    const named = findPlatformInName(annotation) ?? findPlatformInName(at.key?.name ?? at.label ?? "");
    if (named) return named;
  }
  return inferFromCondition(expr.guard);
}

function inferFromContext(find: Find, folders: string[]): PlatformName | undefined {
  const literal = pickOwnLiteral(find);
  const { path } = sourceOf(literal);
  const pathInFolder = path.slice(folders.find((folder) => path.startsWith(`${folder}/`))?.length ?? 0);
  const places = [...find.site ? [find.site] : [], literal, ...find.pieces.map(({ expr }) => expr)];
  return places.values().map(inferFromEnclosingCode).find(Boolean) ?? findPlatformInName(literal.scope.name) ??
    pathInFolder.split("/").reverse().values().map(findPlatformInName).find(Boolean);
}

/** `folders` are the audited folders. Their names are ignored, since they say nothing about any one file. */
export function inferPlatform(find: Find, folders: string[]): PlatformName | undefined {
  return guessPlatformOfLocator(find.locator) ?? inferFromContext(find, folders);
}

const onlyPlatformOf = ({ spelling }: Find) => spelling.kind === "selector" ? spelling.rules.platform : undefined;

/**
 * A shorthand such as appium_lib's `text("Pay")` is read once for Android and once for iOS. This drops the reading for
 * the other platform when the code around it names one, or when the rest of the suite uses only one.
 */
export function dropOtherPlatforms(finds: Find[], folders: string[]): Find[] {
  if (!finds.some(onlyPlatformOf)) return finds;
  const used = new Set(finds.filter((find) => !onlyPlatformOf(find)).map((find) => inferPlatform(find, folders)));
  const ofSuite = used.has("android") === used.has("ios") ? undefined : used.has("ios") ? "ios" : "android";
  return finds.filter((find) => {
    const readFor = onlyPlatformOf(find);
    return !readFor || readFor === (inferFromContext(find, folders) ?? ofSuite ?? readFor);
  });
}
