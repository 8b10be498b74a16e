import { dirname, resolve } from "node:path";
import { startCall } from "../../core/call.ts";
import { systemClock } from "../../core/clock.ts";
import type { Config } from "../../core/config.ts";
import { problemOf, usageError, UserError } from "../../core/errors.ts";
import { escapeInvisible, plural } from "../../core/text.ts";
import { VERSION } from "../../core/version.ts";
import { checkWritable, remove, writeError } from "../../recorder/trace/files.ts";
import { readBaselines } from "../../recorder/baselines/files.ts";
import { readBuild } from "../../recorder/trace/builds.ts";
import { RecordFolder } from "../../recorder/trace/folder.ts";
import { wordCommandProblem } from "../../report/text/problems/command_line.ts";
import { deviceText, DISCOVERY_FLAG, listingLines } from "../../report/text/session/session.ts";
import { loadCapabilities } from "../../session/connect/capabilities.ts";
import { type Listing, listSessions, plainCapabilities, summaryOf } from "../../session/connect/discovery.ts";
import { fileError } from "../../session/files.ts";
import { type FileKind, SessionError } from "../../session/problems.ts";
import { hostOf } from "../../webdriver/address.ts";
import { Server } from "../../webdriver/server.ts";
import { print, type Run } from "../command.ts";
import { findFirstMissingFolder } from "../missing_folder.ts";
import { DEFAULT_CAPS_FILE } from "../options.ts";
import { formatPermissionFlag, queryPermission, serverScope } from "../permissions.ts";
import { shellWords, thisProgram } from "../program.ts";

const SERVER_TIMEOUT_MS = 15_000;
/** The server needs none of these permissions without a limit. */
const PERMISSION_NAMES = ["read", "net", "env", "write", "run", "ffi"] as const;

/** A string is printed as `ok`. A note is printed as `note`: the thing checked works, but could be set up better. */
type Result = string | { note: string };

function describeServer({ server, isGrid, version }: Listing): string {
  return `${isGrid ? "Selenium Grid" : version ? `Appium ${version}` : "A WebDriver server"} at ${server.address}`;
}

function describeSessions({ sessions }: Listing): string {
  if (!sessions) {
    throw usageError(
      "The server refuses to list its sessions",
      `restart Appium 3 with ${DISCOVERY_FLAG}, or give the assistant the session id from the test or the Appium log`,
    );
  }
  if (sessions.length === 0) return "none running; pause a test, or ask the assistant to create one";
  return [`${sessions.length} running`, ...listingLines(sessions.map(summaryOf))].join("\n");
}

async function describeCapabilitiesSource(config: Config): Promise<string> {
  const origin = config.capsJson ? "MCP_APPIUM_CAPS" : escapeInvisible(config.capsFile);
  try {
    const capabilities = plainCapabilities(await loadCapabilities(config, false));
    return `${deviceText(summaryOf({ id: "", capabilities }))}, from ${origin}`;
  } catch (error) {
    if (!problemOf(error, SessionError, "file_missing") || config.capsFile !== resolve(DEFAULT_CAPS_FILE)) throw error;
    return `none at ${origin}; only creating a session needs them`;
  }
}

async function describeFolder(folder: string, what: FileKind): Promise<string> {
  try {
    const { length } = await Array.fromAsync(Deno.readDir(folder));
    return `${plural(length, "entry", "entries")} in ${escapeInvisible(folder)}`;
  } catch (error) {
    throw fileError(error, what, folder);
  }
}

/** Makes one folder as a trial and removes it again, since the path may be a typing mistake. */
async function describeMissingFolder(path: string): Promise<Result> {
  const first = findFirstMissingFolder(path);
  try {
    await Deno.mkdir(first);
  } catch (error) {
    // Deno's flags may permit the record folder alone. Folders above it could then be made, but not removed.
    const isHiddenByFlags = ["checkout", "package"].includes(thisProgram().form) &&
      queryPermission("read", dirname(first)) !== "granted";
    if (!(error instanceof Deno.errors.NotFound && isHiddenByFlags)) throw writeError(error, path);
    return { note: `${escapeInvisible(path)} was not tried, because the folder above it is missing too` };
  }
  await remove(first);
  return `${escapeInvisible(path)} can be made, and will be when a run is recorded`;
}

async function describeRecordFolder(path: string): Promise<Result> {
  const folder = await RecordFolder.open(path).catch((error) => {
    if (!problemOf(error, SessionError, "file_missing")) throw error;
  });
  if (!folder) return await describeMissingFolder(path);
  await checkWritable(path);
  const runs = await folder.runIds();
  const baselines = await readBaselines(folder);
  // Reading the newest build adds its damaged files to `folder.flaws`.
  await readBuild([folder]);
  for (const flaw of folder.flaws.values()) throw new UserError(flaw);
  const screens = new Set(baselines.map((each) => each.path)).size;
  return `${plural(runs.length, "run")} and ${plural(screens, "baseline screen")} in ${escapeInvisible(path)}`;
}

function describePermissions(config: Config): Result {
  const { read, write } = serverScope(config);
  const missing = ([["read", read], ["write", write], ["net", [hostOf(config.url)]]] as const).flatMap(
    ([kind, items]) => {
      const refused = items.filter((item) => queryPermission(kind, item) !== "granted");
      return refused.length > 0 ? [formatPermissionFlag(kind, refused)] : [];
    },
  );
  if (missing.length > 0) {
    throw usageError("Deno withholds something that the server needs", `start with ${shellWords(missing)}`);
  }
  const unlimited = PERMISSION_NAMES.filter((name) => Deno.permissions.querySync({ name }).state === "granted");
  if (unlimited.length === 0) return "limited to listed files, hosts and variables; no unlimited write, run or FFI";
  const remedy = thisProgram().form === "checkout"
    ? "run `deno task install` in the checkout to get the sandboxed command"
    : "the config command prints an entry with exact flags";
  return { note: `wider than needed (unlimited ${unlimited.join(", ")}); ${remedy}` };
}

/** Checks the set-up. The checks create no session, and send nothing to a running session. */
export const run: Run = async ({ operands, config, stop }) => {
  if (operands.length > 0) throw usageError("doctor takes only options");
  let problems = 0;
  async function check(topic: string, describe: () => Result | Promise<Result>): Promise<void> {
    const show = (mark: string, text: string) =>
      print(`${mark.padEnd(9)}${topic}: ${text.replaceAll("\n", `\n${" ".repeat(11)}`)}`);
    try {
      const result = await describe();
      await (typeof result === "string" ? show("ok", result) : show("note", result.note));
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
      problems++;
      await show("PROBLEM", wordCommandProblem(error.problem).join("\nFix: "));
    }
  }

  await print(`mcp-appium ${VERSION} (${thisProgram().form}), Deno ${Deno.version.deno}, ${Deno.build.target}`);
  await check("Permissions", () => describePermissions(config));
  let listing: Listing | undefined;
  await check("Server", async () => {
    using call = startCall(systemClock, SERVER_TIMEOUT_MS, stop);
    return describeServer(listing = await listSessions(new Server(config.url), call));
  });
  if (listing) await check("Sessions", () => describeSessions(listing!));
  await check("Capabilities", () => describeCapabilitiesSource(config));
  if (config.screens) await check("Saved screens", () => describeFolder(config.screens!, "--screens folder"));
  if (config.tests) await check("Test code", () => describeFolder(config.tests!, "--tests folder"));
  if (config.record) await check("Record folder", () => describeRecordFolder(config.record!));
  await print(problems > 0 ? `${plural(problems, "problem")} found.` : "No problem found.");
  return problems > 0 ? 1 : 0;
};
