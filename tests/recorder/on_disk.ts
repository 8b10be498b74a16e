// Helpers that record test runs into a record folder, and read the folder back.
import { readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { requireBuild } from "../../lib/recorder/trace/builds.ts";
import { reviewBuild } from "../../lib/recorder/analyze/review.ts";
import { RecordFolder } from "../../lib/recorder/trace/folder.ts";
import { assembleReport } from "../../lib/report/build/assemble.ts";
import { REPORT_FORMATS } from "../../lib/report/build/formats.ts";
import { fakeClock } from "../support/clock.ts";
import { tempFolder } from "../support/folder.ts";
import { freePort } from "../support/ports.ts";
import { fromSource, spawn } from "../support/process.ts";
import { until } from "../support/time.ts";
import { CAPABILITIES, startRig } from "./support.ts";

export const FORMAT_1 = join(import.meta.dirname, "fixtures", "format-1");
export const FORMAT_2 = join(import.meta.dirname, "fixtures", "format-2");
export const APP = { ...CAPABILITIES, "appium:appPackage": "com.demo" };

export function filesIn(folder) {
  return readdirSync(folder, { recursive: true })
    .filter((name) => statSync(join(folder, name), { throwIfNoEntry: false })?.isFile()).sort();
}

export function textFilesIn(folder) {
  return filesIn(folder).filter((name) => !/\.(png|jpg)$/.test(name))
    .map((name) => Deno.readTextFileSync(join(folder, name)));
}

/** Starts the `watch` command, and resolves once it listens. */
export async function startWatch(serverUrl, record, program = fromSource(), options = {}) {
  const port = freePort();
  const watch = spawn([...program, "watch", String(port), "--url", serverUrl, "--record", record], options);
  await until(() => watch.stderr().includes("point the tests at"));
  return { ...watch, url: `http://127.0.0.1:${port}`, [Symbol.asyncDispose]: () => watch.end("SIGKILL") };
}

export async function reviewFolder(path, suites = undefined) {
  const folders = [await RecordFolder.open(path)];
  return await reviewBuild(await requireBuild(folders), folders, suites);
}

/** Returns what `report --json` would print, without starting a process. */
export async function reportOn(path, suites = undefined) {
  return JSON.parse(await REPORT_FORMATS.json(await assembleReport(await reviewFolder(path, suites))));
}

export const failuresIn = async (path, suites = undefined) => (await reportOn(path, suites)).failures;

/**
 * Creates an empty record folder. Each call of `run` starts a recorder on that folder, runs `tests` through it and
 * stops it. `run` resolves to the result of `startRig`, plus the problems that the recorder reported.
 */
export function startFolder() {
  const folder = tempFolder();
  const clock = fakeClock();
  return {
    ...folder,
    clock,
    report: (suites = undefined) => reportOn(folder.path, suites),
    failures: (suites = undefined) => failuresIn(folder.path, suites),
    async run(tests, { options = {}, ...rigOptions } = {}) {
      clock.advance(1000);
      const problems = [];
      const all = { folder: folder.path, onProblem: (problem) => problems.push(problem), ...options };
      await using rig = startRig({ clock, options: all, ...rigOptions });
      await tests(rig);
      return { ...rig, problems };
    },
  };
}

/** Runs `body` in a new session. A WebDriver error that it throws is ignored, so `body` can act as a failing test. */
export async function inSession(rig, body, capabilities = APP) {
  await using session = await rig.open(capabilities);
  await body(session).catch((error) => error.error || Promise.reject(error));
}
