// Reads the flags and the MCP_APPIUM_* variables. The sandbox's main thread runs this file, and using any node: module
// there costs about 9 MB and 40 ms. So flags are parsed without node:util, and node:path is called only for a path that
// has to be normalised.
import { resolve } from "node:path";
import type { Config } from "../core/config.ts";
import { usageError } from "../core/errors.ts";
import { CAPS } from "../core/limits.ts";
import { type Syntax, SYNTAXES } from "../core/locator.ts";
import { redactUrls } from "../core/redact.ts";
import { oneLine } from "../core/text.ts";
import { DEFAULT_URL, parseServerUrl } from "../webdriver/address.ts";

const SHORT_FLAGS = new Map([["-h", "--help"], ["-v", "--version"]]);

const SETTINGS = [
  "url",
  "caps",
  "caps-file",
  "platform",
  "screens",
  "tests",
  "syntax",
  "read-only",
  "allow-execute",
  "max-chars",
  "watch",
  "record",
  "build",
] as const;
export type Setting = (typeof SETTINGS)[number];

export const VARIABLE_PREFIX = "MCP_APPIUM_";
export const DEFAULT_CAPS_FILE = "appium-caps.json";

export function variableOf(setting: Setting): string {
  return VARIABLE_PREFIX + setting.toUpperCase().replaceAll("-", "_");
}

/** Where GitHub, GitLab, Azure, CircleCI, Buildkite, Bitrise, Codemagic, Travis and Jenkins put a build's id. */
const CI_BUILD_VARIABLES = [
  "GITHUB_RUN_ID",
  "CI_PIPELINE_ID",
  "BUILD_BUILDID",
  "CIRCLE_WORKFLOW_ID",
  "BUILDKITE_BUILD_ID",
  "BITRISEIO_PIPELINE_ID",
  "BITRISE_BUILD_SLUG",
  "CM_BUILD_ID",
  "TRAVIS_BUILD_ID",
  "BUILD_TAG",
];

/** The program's own variables. */
export const VARIABLES: string[] = SETTINGS.map(variableOf);

/**
 * Each flag's name, and whether the flag takes a value. A `list` flag may be repeated: its values are joined by
 * newlines.
 */
export type FlagKinds = Record<string, "value" | "list" | "switch">;

/** The flags that every command takes. */
const COMMON_FLAGS: FlagKinds = {
  ...Object.fromEntries(SETTINGS.filter((name) => name !== "caps").map((name) => [name, "value"])),
  "record": "list",
  "read-only": "switch",
  "allow-execute": "switch",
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

/** A locator such as `-ios class chain=…` starts with a dash, but is not a flag. Neither is a lone `-`. */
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
    const [, flag, inline] = /^([^=]*)(?:=(.*))?$/s.exec(SHORT_FLAGS.get(args[i]) ?? args[i])!;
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

/** Returns the same path as `resolve` from node:path, but calls `resolve` only if the path has to be normalised. */
export function absolutePath(path: string): string {
  const isWindows = Deno.build.os === "windows";
  const separator = isWindows ? "\\" : "/";
  const root = isWindows ? /^[a-z]:\\/i : /^\//;
  const rest = path.replace(root, "");
  if (rest.split(separator).some((name) => /^\.{0,2}$|[/:]/.test(name))) return resolve(path);
  if (rest !== path) return path;
  const folder = Deno.cwd();
  return folder.endsWith(separator) ? folder + path : folder + separator + path;
}

export function parseInteger(text: string, name: string, min: number, max: number): number {
  if (/^\d+$/.test(text) && Number(text) >= min && Number(text) <= max) return Number(text);
  const range = max === Infinity ? `of at least ${min}` : `from ${min} to ${max}`;
  throw usageError(`${name} must be a whole number ${range}, not ${oneLine(text, 40)}`);
}

function parseSwitch(text: string, name: string): boolean {
  if (/^(true|1|yes|on)$/i.test(text)) return true;
  if (/^(false|0|no|off)$/i.test(text)) return false;
  throw usageError(`${name} must be true or false, not ${oneLine(text, 40)}`);
}

/**
 * Returns undefined for a setting that was left empty. The host of an MCP bundle may pass such a setting as the
 * manifest's placeholder, for example `${user_config.url}`.
 */
function ignoreEmpty(value?: string): string | undefined {
  return value?.trim().replace(/^\$\{user_config\.\w+\}$/, "") || undefined;
}

/** A second attempt of a GitHub Actions run keeps the run's id, but is a build of its own. */
function readCiBuild(readVariable: (name: string) => string | undefined): string | undefined {
  const name = CI_BUILD_VARIABLES.find((each) => readVariable(each));
  const attempt = name === "GITHUB_RUN_ID" && Number(readVariable("GITHUB_RUN_ATTEMPT"));
  return name && readVariable(name) + (attempt && attempt > 1 ? `-${attempt}` : "");
}

/** Builds the configuration. A flag overrides its environment variable, and an empty value counts as unset. */
export function resolveConfig(flags: Flags, readVariable: (name: string) => string | undefined): Config {
  const get = (setting: Setting) => ignoreEmpty(flags[setting]) ?? ignoreEmpty(readVariable(variableOf(setting)));
  const nameOf = (setting: Setting) => `--${setting} (${variableOf(setting)})`;
  const getPath = (setting: Setting) => {
    const path = get(setting);
    return path && absolutePath(path);
  };
  const getSwitch = (setting: Setting) => parseSwitch(get(setting) ?? "false", variableOf(setting));
  const url = get("url") ?? DEFAULT_URL;
  const syntax = get("syntax")?.toLowerCase();
  const maxChars = get("max-chars");
  const watch = get("watch");
  const records = get("record")?.split("\n").map(absolutePath) ?? [];
  parseServerUrl(url);
  if (syntax && !SYNTAXES.includes(syntax as Syntax)) {
    throw usageError(`${nameOf("syntax")} must be one of ${SYNTAXES.join(", ")}, not ${oneLine(syntax, 40)}`);
  }
  return {
    url,
    capsJson: get("caps"),
    capsFile: absolutePath(get("caps-file") ?? DEFAULT_CAPS_FILE),
    platform: get("platform"),
    screens: getPath("screens"),
    tests: getPath("tests"),
    syntax: syntax as Syntax | undefined,
    readOnly: getSwitch("read-only"),
    allowExecute: getSwitch("allow-execute"),
    maxChars: Math.min(
      CAPS.replyChars,
      maxChars ? parseInteger(maxChars, nameOf("max-chars"), 1000, Infinity) : Infinity,
    ),
    watch: watch ? parseInteger(watch, nameOf("watch"), 1, 65535) : undefined,
    record: records.at(-1),
    records,
    build: get("build"),
    ciBuild: readCiBuild(readVariable),
    demo: Boolean(flags.demo),
  };
}
