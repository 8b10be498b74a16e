// Measures the recorder's memory over a long session, and the cost of a report on a large build.
import { join } from "node:path";
import { releaseCommand } from "../../.scripts/release.ts";
import { APP, startWatch } from "../recorder/on_disk.ts";
import { button, checkout, id, PICTURE } from "../recorder/screens.ts";
import { tempFolder } from "../support/folder.ts";
import { runCommand } from "../support/mcp.ts";
import { elementReference, startMock } from "../support/mock.ts";
import { ROOT } from "../support/paths.ts";
import { webDriverClient } from "../support/webdriver.ts";
import { median, ratio, readMemory } from "./measure.ts";

const COMMANDS_PER_TEST = 100;
const FAILING_SHARE = 0.03;
const RUN = "20260101T000000000Z-abcdef";
const START = Date.parse("2026-01-01T00:00:00Z");

/** One session that is never closed is the worst case, since nothing tells the recorder that a test has ended. */
export async function recorderMemory() {
  await using mock = startMock({
    source: checkout(),
    routes: { "POST ~/element": elementReference("e"), "POST ~/elements": [], "POST ~/element/*/click": null },
  });
  using folder = tempFolder();
  await using watch = await startWatch(mock.url, folder.path, releaseCommand(), { deadlineMs: 900_000 });
  const session = await webDriverClient(watch.url).open(APP);
  let sent = 0;
  async function measureAt(total) {
    const samples = [];
    for (; sent < total; sent += 10) {
      await session.findAll("id", id("offer"));
      await session.find("id", id("total"));
      for (const name of ["gift", "pay", "cancel", "title"]) await session.click("id", id(name));
      mock.requests.length = 0;
      if (total - sent <= total / 5) samples.push(readMemory(watch));
    }
    return median(samples);
  }
  const early = await measureAt(1000);
  return [
    ratio("The recorder's memory at 100,000 commands, against 1,000", await measureAt(100_000), early, "MB", 1.25),
  ];
}

/** Writes a run with one session for each test. The failing tests look for one of two renamed buttons. */
function writeBuild(testCount, outcomes) {
  const folder = tempFolder();
  const write = (name, events) =>
    folder.write(`runs/${RUN}/${name}`, events.map((each) => `${JSON.stringify(each)}\n`).join(""));
  const screen = { source: "0123456789abcdef.xml", screenshot: "0123456789abcdef.png", platform: "uiautomator2" };
  folder.write(
    `runs/${RUN}/${screen.source}`,
    checkout("pay", ...Array.from({ length: 100 }, (_, i) => button(`b${i}`, `Item ${i}`, 600))),
  );
  Deno.writeFileSync(join(folder.path, "runs", RUN, screen.screenshot), PICTURE);
  const runEvents = [{ type: "run", format: 2, at: START }];
  const cases = [];
  let at = START;
  for (let number = 1; number <= testCount; number++) {
    const fails = number % Math.round(1 / FAILING_SHARE) === 0;
    const test = outcomes === "reporter" ? String(number) : undefined;
    const startedAt = at;
    const summary = { id: `session-${number}`, platform: "Android UiAutomator2", device: "Pixel 8", app: "com.demo" };
    const events = [{ type: "session", summary }];
    const add = (command) =>
      events.push({ type: "command", id: events.length - 1, at: at += 100, ms: 90, ...command, test });
    const find = (name, matches) =>
      add({ kind: "find", verb: "find", target: { using: "id", value: id(name) }, matches });
    add({ kind: "session", verb: "new session" });
    for (let step = 0; events.length < COMMANDS_PER_TEST - 4; step++) {
      const name = `b${(number + step) % 100}`;
      if (step % 4 === 0) { for (const _ of [1, 2]) find(name, 0); }
      find(name, 1);
      const use = step % 3 ? { kind: "interaction", verb: "click" } : { kind: "read", verb: "get text", value: "Item" };
      add({ ...use, target: events.at(-1).target, element: "00000000-0000-0011-ffff-ffff00000042" });
    }
    while (events.length < COMMANDS_PER_TEST) {
      fails ? find(number % 2 ? "buy" : "close", 0) : find(`b${events.length}`, 1);
    }
    add({ kind: "quit", verb: "quit" });
    if (fails || !test) {
      events.push({ type: "capture", before: COMMANDS_PER_TEST - 1, at, ms: 0, why: "end", ...screen });
    }
    write(`session-${String(number).padStart(4, "0")}.jsonl`, events);
    const name = `test_${number}`;
    const message = fails ? "NoSuchElementException" : undefined;
    if (test) {
      runEvents.push({ type: "test", event: "start", id: test, name, at: startedAt });
      runEvents.push({
        type: "test",
        event: "end",
        id: test,
        outcome: fails ? "failed" : "passed",
        message,
        at: at + 90,
      });
    }
    cases.push(
      `<testcase name="${name}" time="${(at - startedAt) / 1000}">${
        fails ? `<failure message="${message}"/>` : ""
      }</testcase>`,
    );
  }
  write("run.jsonl", [...runEvents, { type: "end", at: at + 100 }]);
  if (outcomes === "JUnit") {
    const path = folder.write(
      "junit.xml",
      `<testsuite timestamp="2026-01-01T00:00:00Z" time="${(at - START) / 1000}">${cases.join("")}</testsuite>`,
    );
    Deno.utimeSync(path, new Date(at + 100), new Date(at + 100));
  }
  return folder;
}

async function measureRun(work, { path }) {
  const script = join(import.meta.dirname, "trace_once.ts");
  const command = [Deno.execPath(), "run", "-A", "--config", join(ROOT, "deno.json"), script, work];
  const { code, stdout, stderr } = await runCommand(command, { cwd: path });
  if (code !== 0) throw new Error(stderr);
  return JSON.parse(stdout);
}

async function measureMedian(work, folder) {
  const runs = [];
  for (let i = 0; i < 5; i++) runs.push(await measureRun(work, folder));
  return { ms: median(runs.map(({ ms }) => ms)), megabytes: median(runs.map(({ megabytes }) => megabytes)) };
}

export async function largeReport() {
  const results = [];
  for (const outcomes of ["reporter", "JUnit"]) {
    using large = writeBuild(1000, outcomes);
    using small = writeBuild(100, outcomes);
    const parsed = await measureMedian("parse", large);
    const report = await measureMedian("report", large);
    const tenth = await measureMedian("report", small);
    results.push(
      ratio(
        `A report on 1,000 tests and 100,000 commands (${outcomes}), against parsing`,
        report.ms,
        parsed.ms,
        "ms",
        5,
      ),
      { measure: "Its peak memory in MB", value: report.megabytes, limit: 300 },
      ratio("That report, against one on a tenth of the build", report.ms, tenth.ms, "ms", 12),
    );
  }
  return results;
}
