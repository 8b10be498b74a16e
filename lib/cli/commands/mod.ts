// The list of commands. The sandbox's main thread loads this file, so each command's own code is imported only by `load`.
import { hostOf } from "../../webdriver/address.ts";
import type { Command, Job } from "../command.ts";
import { findFirstMissingFolder } from "../missing_folder.ts";
import { absolutePath, type FlagKinds } from "../options.ts";
import { buildScope, recorderHost, type Scope, serverScope } from "../permissions.ts";
import { auditPaths, settingsFilesAbove } from "../report_paths.ts";
import { runPaths } from "../run_paths.ts";
import { REPORT_COMMAND } from "./report_command.ts";

function sourceScope({ operands: [source], flags, config }: Job): Scope {
  return buildScope([source !== "live" && source, flags.from, flags.baseline, flags.with], [
    source === "live" && hostOf(config.url),
  ]);
}

function auditScope(job: Job): Scope {
  const { flags, config: { screens, records } } = job;
  const { tests, junit } = auditPaths(job);
  const paths = tests.map(absolutePath);
  return buildScope(
    [...paths, ...junit, screens, flags.baseline, ...records, ...paths.flatMap(settingsFilesAbove)],
    [],
  );
}

function runScope(job: Job): Scope {
  const { record, tests, junit } = runPaths(job);
  const scope = buildScope([tests, ...junit, ...settingsFilesAbove(tests)], [hostOf(job.config.url)], record);
  return { ...scope, startsTests: true };
}

/** The help lists the commands in this order. */
export const COMMANDS: Command[] = [
  {
    help: [["mcp-appium [options]", "Serve MCP on standard input and output"]],
    scope: ({ config }) => serverScope(config),
    load: () => import("./serve.ts"),
  },
  {
    name: "run",
    help: [
      ["mcp-appium run -- COMMAND…", "Run the tests, record them, and write the report and the patch"],
      ["    --record FOLDER", "  Where to write, default ./appium-record"],
      ["    --tests PATH", "  The test code to patch, default the working directory"],
      ["    --junit PATH", "  The JUnit XML file or folder that COMMAND writes"],
      ["    --heal", "  Go on past a locator that has a sure repair, then exit with 1"],
    ],
    flags: { heal: "switch", junit: "list" },
    scope: runScope,
    load: () => import("./run.ts"),
  },
  {
    name: "tree",
    help: [["mcp-appium tree SOURCE", "Print the screen as a compact tree"]],
    flags: { json: "switch" },
    scope: sourceScope,
    load: () => import("./tree.ts"),
  },
  {
    name: "locators",
    help: [["mcp-appium locators SOURCE", "Print proven locators for each element"], [
      "    --with FILE",
      "  The other platform's screen: print one page object for both",
    ]],
    flags: { json: "switch", with: "value" },
    scope: sourceScope,
    load: () => import("./locators.ts"),
  },
  {
    name: "check",
    help: [
      ["mcp-appium check SOURCE LOCATOR…", "Check locators, and repair them where that is sure"],
      ["    --from FILE", "  Read more locators, one a line"],
      ["    --baseline FILE", "  A saved screen on which they worked"],
      ["    --strict", "  Also fail on a position, plain text or a source that is cut short"],
    ],
    flags: { json: "switch", from: "value", baseline: "value", strict: "switch" },
    scope: sourceScope,
    load: () => import("./check.ts"),
  },
  {
    name: "audit",
    help: [
      ["mcp-appium audit PATH…", "Judge the locators in test code, on --screens and --record"],
      ["    --baseline FOLDER", "  Saved screens on which they worked"],
      ["    --run ID", "  A run in --record other than the newest"],
      ["    --junit FILE…", "  JUnit XML, for the outcomes of that run's tests"],
      ["    --strict", "  Also fail on fragile and ambiguous locators"],
      ["    --update-text", "  Also patch locators whose element now says something else"],
      ["    --format FORMAT", "  text, json, sarif, or patch for git apply"],
    ],
    flags: {
      json: "switch",
      baseline: "value",
      run: "value",
      junit: "list",
      strict: "switch",
      "update-text": "switch",
      format: "value",
    },
    scope: auditScope,
    load: () => import("./audit.ts"),
  },
  {
    name: "lint",
    help: [["mcp-appium lint SOURCE…", "List what makes a screen hard to test and to use"]],
    flags: { json: "switch" },
    scope: ({ operands, config }) =>
      buildScope(operands.filter((source) => source !== "live"), [operands.includes("live") && hostOf(config.url)]),
    load: () => import("./lint.ts"),
  },
  {
    name: "watch",
    help: [["mcp-appium watch PORT", "Record a test's failures and print their diagnoses"]],
    scope: ({ operands, config }) =>
      buildScope([], [hostOf(config.url), recorderHost(Number(operands[0] ?? config.watch))], config.record),
    load: () => import("./watch.ts"),
  },
  REPORT_COMMAND,
  {
    name: "save",
    help: [["mcp-appium save NAME", "Keep the live screen in the --record folder"]],
    scope: ({ config }) => buildScope([], [hostOf(config.url)], config.record),
    load: () => import("./save.ts"),
  },
  {
    name: "doctor",
    help: [["mcp-appium doctor", "Check the server, sessions, capabilities and permissions"]],
    scope: ({ config }) =>
      serverScope({ ...config, watch: undefined, record: config.record && findFirstMissingFolder(config.record) }),
    load: () => import("./doctor.ts"),
  },
  {
    name: "config",
    help: [["mcp-appium config CLIENT", "Print the entry for vscode, claude-code, claude-desktop,"], [
      "",
      "cursor, codex or gemini",
    ]],
    load: () => import("./config.ts"),
  },
];

/** A flag may come before its command's name, so the flags of all commands are parsed together. */
export const COMMAND_FLAGS: FlagKinds = Object.assign({}, ...COMMANDS.map(({ flags }) => flags));

export function commandNamed(name?: string): Command | undefined {
  return COMMANDS.find((command) => command.name === name);
}

export function scopeOfJob(job: Job): Scope {
  return commandNamed(job.name)?.scope?.(job) ?? buildScope([], []);
}
