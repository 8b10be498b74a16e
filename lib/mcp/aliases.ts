// Accepts the argument names of the Python package mcp-appium 0.1, so that prompts and scripts written for it work.
// The schemas do not list these names. Each is rewritten to a listed argument before validation, so it can do nothing
// that the listed argument cannot.
//
// For example, `{ locator: "//Button", verify: true }` becomes `{ target: "//Button" }`.
import { z } from "zod";
import { ActionError } from "../actions/results.ts";
import { problemOf, usageError } from "../core/errors.ts";
import { asText, type JsonObject } from "../core/json.ts";
import { findNameLoosely, loose, quote, quoteShort } from "../core/text.ts";
import { strategyNamed } from "../locator/syntax/clients.ts";
import { parseTarget, printLocator } from "../locator/syntax/target.ts";
import { SessionError } from "../session/problems.ts";
import { parseArguments } from "./schema.ts";
import type { Tool } from "./tool.ts";

/** A second way to make a call, for when the first fails with an error that means that nothing was done. */
interface Fallback {
  appliesTo(error: unknown): boolean;
  /** These arguments replace those of the first try. */
  args: JsonObject;
}

export interface ParsedCall {
  args: JsonObject;
  fallback?: Fallback;
}

interface Alias {
  /** The listed argument that the alias goes with. Every tool that has that argument accepts the alias. */
  argument: string;
  type: z.ZodType;
  /** Gives the argument's value from the alias's value. Without it, the alias only changes how the call is made. */
  convert?(value: unknown): unknown;
}

const TEXT = z.string().optional();
const FLAG = z.boolean().optional();
const unchanged = (value: unknown) => value;

const ALIASES: Record<string, Alias> = {
  locator: { argument: "target", type: TEXT, convert: unchanged },
  text_or_description: { argument: "target", type: TEXT, convert: unchanged },
  strategy: { argument: "target", type: TEXT },
  appium_url: { argument: "url", type: TEXT, convert: unchanged },
  create_if_needed: { argument: "create", type: FLAG },
  simplified: { argument: "format", type: FLAG, convert: (isSimplified) => isSimplified ? "simplified" : "raw" },
  // Every tap is verified, so `verify: false` changes nothing.
  verify: { argument: "gesture", type: FLAG },
};

/** In these tools, the Python package takes a `locator` with no strategy as an accessibility id. */
const TAKE_ACCESSIBILITY_ID = new Set(["tap_element", "type_text", "get_element_info"]);

/** A new session is the second choice, and goes through the same checks as `create`. */
const CREATE_IF_NO_SESSION: Fallback = {
  appliesTo: (error) =>
    Boolean(problemOf(error, SessionError, "no_session") ?? problemOf(error, SessionError, "listing_refused")),
  args: { create: true },
};

function isBareText(locator: string): boolean {
  try {
    const { kind } = parseTarget(locator);
    return kind === "text" || kind === "unreadable";
  } catch {
    // The tool itself explains a locator that is empty or too long.
    return false;
  }
}

/**
 * Tries the target as an accessibility id, and as a text only if no element has that id. A search for the text "login"
 * would prefer a link that says "Login" to the button whose id it is.
 */
function preferAccessibilityId(args: JsonObject): ParsedCall {
  const target = printLocator({ using: "accessibility id", value: asText(args.target) });
  function appliesTo(error: unknown): boolean {
    const verdict = problemOf(error, ActionError, "bad_target")?.miss.finding.verdict;
    return verdict === "missing" || verdict === "invalid";
  }
  return { args: { ...args, target }, fallback: { appliesTo, args } };
}

/** Joins a strategy and its value into a target. The value is quoted where needed, so it is sent exactly as given. */
function buildTarget(strategy: string, value: unknown): string {
  if (typeof value !== "string") throw usageError("strategy needs a locator", "pass target, as strategy=value");
  if (loose(strategy) === "textsearch") return `text=${quote(value)}`;
  const using = strategyNamed(strategy);
  if (using) return printLocator({ using, value });
  throw usageError(
    `There is no strategy ${quoteShort(strategy, 40)}`,
    "use auto, text_search, xpath, accessibility_id, id, name, class, android, predicate or class_chain",
  );
}

/** Separates the aliases that the tool accepts from the call's other arguments, and validates the aliases. */
function takeAliases(tool: Tool, given: JsonObject): { aliases: JsonObject; rest: JsonObject } {
  const accepted = Object.keys(ALIASES).filter((name) => ALIASES[name].argument in tool.input);
  const { alias = [], other = [] } = Object.groupBy(
    Object.entries(given),
    ([key]) => findNameLoosely(key, accepted) ? "alias" : "other",
  );
  if (alias.length === 0) return { aliases: {}, rest: given };
  const input = Object.fromEntries(accepted.map((name) => [name, ALIASES[name].type]));
  return { aliases: parseArguments({ ...tool, input }, Object.fromEntries(alias)), rest: Object.fromEntries(other) };
}

/** Validates a call's arguments, after rewriting any aliases among them. */
export function parseCall(tool: Tool, given: JsonObject): ParsedCall {
  const { aliases, rest } = takeAliases(tool, given);
  for (const [name, value] of Object.entries(aliases)) {
    const { argument, convert } = ALIASES[name];
    if (!convert) continue;
    // Some clients fill in every optional argument, with null or an empty string.
    if (asText(rest[argument]) !== "") throw usageError(`${name} is another name for ${argument}`, "pass only one");
    rest[argument] = convert(value);
  }
  const args = parseArguments(tool, rest);
  const strategy = asText(aliases.strategy ?? "auto");
  if (loose(strategy) !== "auto") return { args: { ...args, target: buildTarget(strategy, args.target) } };
  if ("locator" in aliases && TAKE_ACCESSIBILITY_ID.has(tool.name) && isBareText(asText(args.target))) {
    return preferAccessibilityId(args);
  }
  return { args, fallback: aliases.create_if_needed ? CREATE_IF_NO_SESSION : undefined };
}
