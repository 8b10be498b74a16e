// The sandbox's main thread runs this file, and using any node: module there costs about 9 MB and 40 ms.
// So flags are parsed without node:util, and node:path is called only for a path that needs it.
import { resolve } from "node:path";
import type { Config } from "../core/config.ts";
import { usageError } from "../core/errors.ts";
import { CAPS } from "../core/limits.ts";
import { type Syntax, SYNTAXES } from "../core/locator.ts";
import { redactUrls } from "../core/redact.ts";
import { oneLine } from "../core/text.ts";
import { DEFAULT_URL, parseServerUrl } from "../webdriver/address.ts";

const SHORT = new Map([["-h", "--help"], ["-v", "--version"]]);

const SETTINGS = [
  "url",
  "caps",
  "caps-file",
  "platform",
  "screens",
  "tests",
  "syntax",
  "read-only",
  "max-chars",
  "watch",
  "record",
] as const;
export type Setting = (typeof SETTINGS)[number];

export const VARIABLE_PREFIX = "MCP_APPIUM_";
export const DEFAULT_CAPS_FILE = "appium-caps.json";

export function variableOf(setting: Setting): string {
  return VARIABLE_PREFIX + setting.toUpperCase().replaceAll("-", "_");
}

/** Every variable that the program reads. */
export const VARIABLES: string[] = SETTINGS.map(variableOf);

/** Each flag's name, and whether it takes a value. A `list` may be repeated, and has a line for each value. */
export type FlagKinds = Record<string, "value" | "list" | "switch">;

/** Those that every command takes. */
const COMMON_FLAGS: FlagKinds = {
  ...Object.fromEntries(SETTINGS.filter((name) => name !== "caps").map((name) => [name, "value"])),
  "read-only": "switch",
  "demo": "switch",
  "help": "switch",
  "version": "switch",
};

/** A switch that was given has the value "true". */
export type Flags = Record<string, string | undefined>;

export interface Arguments {
  flags: Flags;
  /** The command, then its operands. */
  words: string[];
}

/** Wire names such as `-ios class chain=…` start with a dash, yet are no flags. */
function isFlag(arg: string): boolean {
  return /^-(?!$|ios |android )/.test(arg);
}

export function parseArguments(args: string[], ownFlags: FlagKinds): Arguments {
  const kinds = new Map(Object.entries({ ...COMMON_FLAGS, ...ownFlags }).map(([name, kind]) => [`--${name}`, kind]));
  const flags: Flags = {};
  const words: string[] = [];
  for (let i = 0; i < args.length; i++) {
    if (args[i] === "--") return { flags, words: [...words, ...args.slice(i + 1)] };
    if (!isFlag(args[i])) {
      words.push(args[i]);
      continue;
    }
    const [, flag, inline] = /^([^=]*)(?:=(.*))?$/s.exec(SHORT.get(args[i]) ?? args[i])!;
    if (kinds.get(flag) === "switch") {
      if (inline !== undefined) throw usageError(`Option '${flag}' does not take a value`);
      flags[flag.slice(2)] = "true";
    } else if (kinds.has(flag)) {
      if (inline === undefined && isFlag(args[i + 1] ?? "--")) throw usageError(`Option '${flag}' needs a value`);
      const earlier = kinds.get(flag) === "list" && flags[flag.slice(2)];
      flags[flag.slice(2)] = (earlier ? `${earlier}\n` : "") + (inline ?? args[++i]);
    } else throw usageError(`Unknown option '${oneLine(redactUrls(flag), 60)}'`);
  }
  return { flags, words };
}

/** What `resolve` gives, which is called only when there is something to normalise. */
export function absolutePath(path: string): string {
  const [separator, root] = Deno.build.os === "windows" ? ["\\", /^[a-z]:\\/i] : ["/", /^\//];
  const rest = path.replace(root, "");
  if (rest.split(separator).some((name) => /^\.{0,2}$|[/:]/.test(name))) return resolve(path);
  if (rest !== path) return path;
  const folder = Deno.cwd();
  return folder.endsWith(separator) ? folder + path : folder + separator + path;
}

export function parseInteger(text: string, name: string, least: number, most: number): number {
  if (/^\d+$/.test(text) && Number(text) >= least && Number(text) <= most) return Number(text);
  const range = most === Infinity ? `of at least ${least}` : `from ${least} to ${most}`;
  throw usageError(`${name} must be a whole number ${range}, not ${oneLine(text, 40)}`);
}

/** For a setting that its user left empty, the host of an MCP bundle may pass the manifest's placeholder. */
function filledIn(value?: string): string | undefined {
  return value?.trim().replace(/^\$\{user_config\.\w+\}$/, "") || undefined;
}

/** A flag beats its variable, and an empty value counts as unset. */
export function resolveConfig(flags: Flags, readVariable: (name: string) => string | undefined): Config {
  const get = (setting: Setting) => filledIn(flags[setting]) ?? filledIn(readVariable(variableOf(setting)));
  const nameOf = (setting: Setting) => `--${setting} (${variableOf(setting)})`;
  const [url = DEFAULT_URL, screens, maxChars, watch] = [get("url"), get("screens"), get("max-chars"), get("watch")];
  const [syntax, readOnly = "false"] = [get("syntax")?.toLowerCase(), get("read-only")];
  const [record, tests] = [get("record"), get("tests")];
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
    capsFile: absolutePath(get("caps-file") ?? DEFAULT_CAPS_FILE),
    platform: get("platform"),
    screens: screens && absolutePath(screens),
    tests: tests && absolutePath(tests),
    syntax: syntax as Syntax | undefined,
    readOnly: /^(true|1|yes|on)$/i.test(readOnly),
    maxChars: Math.min(
      CAPS.replyChars,
      maxChars ? parseInteger(maxChars, nameOf("max-chars"), 1000, Infinity) : Infinity,
    ),
    watch: watch ? parseInteger(watch, nameOf("watch"), 1, 65535) : undefined,
    record: record && absolutePath(record),
    demo: Boolean(flags.demo),
  };
}
