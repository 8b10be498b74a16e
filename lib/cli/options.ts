import { resolve } from "node:path";
// The only import of an argument parser, so that a swap touches this file alone.
import { parseArgs } from "node:util";
import type { Config } from "../core/config.ts";
import { UserError } from "../core/errors.ts";
import { CAPS } from "../core/limits.ts";
import { type Syntax, SYNTAXES } from "../core/locator.ts";
import { redactUrls } from "../core/redact.ts";
import { oneLine } from "../core/text.ts";
import { DEFAULT_URL, parseServerUrl } from "../webdriver/address.ts";

const FLAGS = {
  "url": { type: "string" },
  "caps-file": { type: "string" },
  "platform": { type: "string" },
  "screens": { type: "string" },
  "syntax": { type: "string" },
  "read-only": { type: "boolean" },
  "max-chars": { type: "string" },
  "watch": { type: "string" },
  "demo": { type: "boolean" },
  "json": { type: "boolean" },
  "from": { type: "string" },
  "baseline": { type: "string" },
  "help": { type: "boolean", short: "h" },
  "version": { type: "boolean", short: "v" },
} as const;

const SETTINGS = [
  "url",
  "caps",
  "caps-file",
  "platform",
  "screens",
  "syntax",
  "read-only",
  "max-chars",
  "watch",
] as const;
export type Setting = (typeof SETTINGS)[number];

export const VARIABLE_PREFIX = "MCP_APPIUM_";
export const DEFAULT_CAPS_FILE = "appium-caps.json";

export function variableOf(setting: Setting): string {
  return VARIABLE_PREFIX + setting.toUpperCase().replaceAll("-", "_");
}

/** Every variable that the program reads. */
export const VARIABLES: string[] = SETTINGS.map(variableOf);

export type Flags = { [Name in keyof typeof FLAGS]?: (typeof FLAGS)[Name]["type"] extends "string" ? string : boolean };

export interface Arguments {
  flags: Flags;
  /** The command, then its operands. */
  words: string[];
}

export function usageError(problem: string): UserError {
  return new UserError(problem, "run mcp-appium --help");
}

/** Wire names such as `-ios class chain=…` start with a dash, yet are no flags. */
const DASHED_LOCATOR = /^-(ios|android) /;

export function parseArguments(args: string[]): Arguments {
  try {
    const shielded = args.map((arg) => DASHED_LOCATOR.test(arg) ? `\0${arg}` : arg);
    const { values, positionals } = parseArgs({ args: shielded, options: FLAGS, allowPositionals: true });
    return { flags: values, words: positionals.map((word) => word.replace(/^\0/, "")) };
  } catch (error) {
    throw usageError(oneLine(redactUrls((error as Error).message.split(". To specify")[0])));
  }
}

export function parseInteger(text: string, name: string, least: number, most: number): number {
  if (/^\d+$/.test(text) && Number(text) >= least && Number(text) <= most) return Number(text);
  const range = most === Infinity ? `of at least ${least}` : `from ${least} to ${most}`;
  throw usageError(`${name} must be a whole number ${range}, not ${oneLine(text, 40)}`);
}

/** A flag beats its variable, and an empty value counts as unset. */
export function resolveConfig(flags: Flags, readVariable: (name: string) => string | undefined): Config {
  const get = (setting: Setting) =>
    String((setting === "caps" ? undefined : flags[setting]) ?? "").trim() ||
    readVariable(variableOf(setting))?.trim() || undefined;
  const nameOf = (setting: Setting) => `--${setting} (${variableOf(setting)})`;
  const [url = DEFAULT_URL, screens, maxChars, watch] = [get("url"), get("screens"), get("max-chars"), get("watch")];
  const [syntax, readOnly = "false"] = [get("syntax")?.toLowerCase(), get("read-only")];
  parseServerUrl(url);
  if (syntax && !SYNTAXES.includes(syntax as Syntax)) {
    throw usageError(`${nameOf("syntax")} must be one of ${SYNTAXES.join(", ")}, not ${oneLine(syntax, 40)}`);
  }
  if (!/^(true|1|yes|on|false|0|no|off)$/i.test(readOnly)) {
    throw usageError(`${variableOf("read-only")} must be true or false, not ${oneLine(readOnly, 40)}`);
  }
  return {
    url,
    capsJson: get("caps"),
    capsFile: resolve(get("caps-file") ?? DEFAULT_CAPS_FILE),
    platform: get("platform"),
    screens: screens && resolve(screens),
    syntax: syntax as Syntax | undefined,
    readOnly: /^(true|1|yes|on)$/i.test(readOnly),
    maxChars: Math.min(
      CAPS.replyChars,
      maxChars ? parseInteger(maxChars, nameOf("max-chars"), 1000, Infinity) : Infinity,
    ),
    watch: watch ? parseInteger(watch, nameOf("watch"), 1, 65535) : undefined,
    demo: flags.demo ?? false,
  };
}
