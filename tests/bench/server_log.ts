// Measures `report --log` on generated Appium logs, and the time profile of a long trace. Each report is a new process.
import { join } from "node:path";
import { RELEASE_FLAGS } from "../../lib/cli/permissions.ts";
import { reviewBuild } from "../../lib/recorder/analyze/review.ts";
import { profileTime } from "../../lib/recorder/analyze/time.ts";
import { requireBuild } from "../../lib/recorder/trace/builds.ts";
import { RecordFolder } from "../../lib/recorder/trace/folder.ts";
import { pause, poll, quit, read, reported, scriptedFolder, start, tap } from "../analyze/time_script.ts";
import { tempFolder } from "../support/folder.ts";
import { runCommand } from "../support/mcp.ts";
import { ROOT } from "../support/paths.ts";
import { median, ratio, timeInterleaved } from "./measure.ts";

const V8_FLAGS = RELEASE_FLAGS.find((flag) => flag.startsWith("--v8-flags="));
const STEPS_PER_SESSION = 40;
const LOCATORS = 500;
const CAPABILITIES = { platformName: "Android", automationName: "UiAutomator2", appPackage: "com.demo" };
const NOT_FOUND = "NoSuchElementError: An element could not be located on the page using the given search parameters.";

/**
 * Returns the log of one session, in which each element is found at the third try and is then tapped. The info level has
 * the most commands for its size, and so needs the most memory.
 */
function writeSession(number, isDebug, clock) {
  const id = crypto.randomUUID();
  const lines = [];
  function log(tag, text) {
    const time = new Date(clock.at).toISOString().replace("T", " ").replace(/\.(\d+)Z/, ":$1");
    lines.push(`${time} [${id.slice(0, 8)}][${tag}] ${text}\n`);
  }
  function send(line, body, status, name, outcome) {
    log("HTTP", `--> ${line} ${JSON.stringify(body)}`);
    clock.at += 80;
    if (isDebug) {
      log("Driver@1a2b", `Calling AppiumDriver.${name}() with args: ${JSON.stringify([...Object.values(body), id])}`);
      log("Driver@1a2b", `Proxying [${line}] to [${line}] with body: ${JSON.stringify(body)}`);
      if (status === 200) {
        log("Driver@1a2b", `Responding to client with driver.${name}() result: ${JSON.stringify(outcome)}`);
      } else log("Driver@1a2b", `Encountered internal error running command: ${outcome}\n    at find (driver.js:1:1)`);
    }
    if (name === "createSession") {
      log("AppiumDriver@3c4d", `New Driver session created successfully, session ${id} added`);
    }
    log("HTTP", `<-- ${line} ${status} 80 ms - 137`);
    clock.at += status === 200 ? 5 : 500;
  }
  send("POST /session", { capabilities: { alwaysMatch: CAPABILITIES } }, 200, "createSession", CAPABILITIES);
  for (let step = 0; step < STEPS_PER_SESSION; step++) {
    const find = { using: "id", value: `com.demo:id/button_${(number * 7 + step) % LOCATORS}` };
    const element = crypto.randomUUID();
    for (let i = 0; i < 2; i++) send(`POST /session/${id}/element`, find, 404, "findElement", NOT_FOUND);
    send(`POST /session/${id}/element`, find, 200, "findElement", { ELEMENT: element });
    send(`POST /session/${id}/element/${element}/click`, {}, 200, "click", null);
  }
  send(`DELETE /session/${id}`, {}, 200, "deleteSession", null);
  return lines.join("");
}

function writeLog(path, megabytes, isDebug) {
  const clock = { at: Date.UTC(2026, 0, 1) };
  for (let number = 0, size = 0; size < megabytes * 2 ** 20; number++) {
    const text = writeSession(number, isDebug, clock);
    Deno.writeTextFileSync(path, text, { append: true });
    size += text.length;
  }
  return path;
}

async function measureReport(path) {
  const script = join(import.meta.dirname, "server_log_once.ts");
  const command = [Deno.execPath(), "run", "-A", V8_FLAGS, "--config", join(ROOT, "deno.json"), script, path];
  const { code, stdout, stderr } = await runCommand(command);
  if (code !== 0) throw new Error(stderr);
  return JSON.parse(stdout);
}

export async function serverLog() {
  using folder = tempFolder();
  const logs = [[100, true], [10, true], [100, false]]
    .map(([megabytes, isDebug], i) => writeLog(join(folder.path, `${i}.log`), megabytes, isDebug));
  const runs = logs.map(() => []);
  for (let round = 0; round < 3; round++) {
    for (const [i, path] of logs.entries()) runs[i].push(await measureReport(path));
  }
  const [large, small] = runs.map((each) => median(each.map(({ ms }) => ms)));
  const peakOf = (each) => median(each.map(({ megabytes }) => megabytes));
  return [
    { measure: "Report on a debug log of 100 MB: peak memory in MB", value: peakOf(runs[0]), limit: 300 },
    { measure: "Report on an info log of 100 MB: peak memory in MB", value: peakOf(runs[2]), limit: 300 },
    ratio("Report on 10 times the log: time", large, small, "ms", 12),
  ];
}

export async function timeProfile() {
  using folder = scriptedFolder();
  const step = (
    i,
  ) => [poll(`button_${i % LOCATORS}`, 3), pause(400), tap(`button_${i % LOCATORS}`), pause(5), read("total", "12")];
  const test = (number) => Array.from({ length: 14 }, (_, i) => step(number * 7 + i));
  folder.run(Array.from({ length: 1000 }, (_, i) => [start(), reported(`test ${i}`, "passed", test(i)), quit()]));
  const folders = [await RecordFolder.open(folder.path)];
  const review = await reviewBuild(await requireBuild(folders), folders);
  const [profiling, parsing] = await timeInterleaved(5, 1, [() => profileTime(review), () => requireBuild(folders)]);
  return [ratio("Time profile of 100,000 commands, against reading their trace", profiling, parsing, "ms", 0.5)];
}
