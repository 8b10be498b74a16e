// Runs the suites in suites/ under the `run` command, against a mock of a one-screen shop.
//
// The shop shows a cart whose `total` is 12. A tap on `sign_out`, or closing the app, changes the screen to "Signed out".
// The suites do that in their teardowns, so a screen that still shows the total was captured before the teardown.
import { cpSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { reporterEnvironment } from "../../lib/recorder/reporters/environment.ts";
import { installReporters } from "../../lib/recorder/reporters/install.ts";
import { rawSource } from "../../lib/screen/raw.ts";
import { reportOn, reviewFolder } from "../recorder/on_disk.ts";
import { assertEquals } from "../support/assert.ts";
import { tempFolder } from "../support/folder.ts";
import { installed } from "../support/installed.ts";
import { runCommand } from "../support/mcp.ts";
import { androidSource, elementReference, startMock, webDriverError } from "../support/mock.ts";
import { fromSource } from "../support/process.ts";

const PYTHON = installed("python-clients", join(import.meta.dirname, "../clients/python/requirements.txt"));

export const EVENTS = "POST /mcp-appium/tests";
export const needsPython = PYTHON.needed;
export const python = (module, ...args) => [join(PYTHON.folder, "bin", "python"), "-m", module, ...args];

/** Returns the `command` that starts WebdriverIO's runner in a folder that has a link to `nodeModules`. */
export function webdriverio(version) {
  const lock = join(import.meta.dirname, `webdriverio${version}`, "package-lock.json");
  const { folder, needed } = installed(`wdio-runner-${version}`, lock);
  const node = join(folder, "..", "nodejs", "bin", "node");
  const nodeModules = join(folder, "node_modules");
  return { needed, node, nodeModules, command: [node, join(nodeModules, "@wdio/cli/bin/wdio.js"), "run"] };
}

const view = (id, text, top) =>
  `<android.widget.TextView class="android.widget.TextView" package="com.demo" text="${text}" content-desc="${id}"` +
  ` enabled="true" displayed="true" bounds="[0,${top}][1080,${top + 100}]"/>`;
const CART = androidSource(
  view("total", "Total 12", 100) + view("sign_out", "Sign out", 200) + view("password", "", 300),
);
const SIGNED_OUT = androidSource(view("goodbye", "Signed out", 100));

export function startShop() {
  const findAll = ({ body }) =>
    ["total", "sign_out", "password"].filter((id) => id === body.value).map(elementReference);
  const setSignedOut = (session, value) => void (session.isSignedOut = value);
  return startMock({
    routes: {
      "GET ~/source": ({ session }) => session.isSignedOut ? SIGNED_OUT : CART,
      "GET ~/screenshot": btoa("screenshot"),
      "POST ~/element": (request) => findAll(request)[0] ?? webDriverError(404, "no such element"),
      "POST ~/elements": findAll,
      "GET ~/element/total/text": ({ session }) => setSignedOut(session, false) ?? "12",
      "GET ~/element/*/displayed": true,
      "POST ~/element/sign_out/click": ({ session }) => setSignedOut(session, true),
      "POST ~/execute/sync": ({ session, body }) => setSignedOut(session, /terminateApp/.test(body.script)),
      "POST ~/timeouts": null,
    },
  });
}

/** Copies a suite into a folder whose path has a space and quotes in it, and starts a shop for it. */
export function startSuite(name, nodeModules = undefined) {
  const temp = tempFolder();
  const path = join(temp.path, `Ada's "suite"`);
  cpSync(join(import.meta.dirname, "suites", name), path, { recursive: true });
  if (nodeModules) symlinkSync(nodeModules, join(path, "node_modules"));
  const shop = startShop();
  const record = join(path, "appium-record");
  const runDirectly = (command, env = {}) => runCommand(command, { cwd: path, env: { SHOP_URL: shop.url, ...env } });
  return {
    path,
    record,
    shop,
    runDirectly,
    run: (command, env = {}) => runDirectly(fromSource("run", "--url", shop.url, "--", ...command), env),
    read: () => readResults(record),
    /** Replaces one of the installed reporters' files by one that cannot be loaded. */
    breakReporter: (file) => Deno.writeTextFileSync(join(record, ".reporters", file), "not a program"),
    /** Returns "FILE:LINE" of the first line that has the given text. */
    placeOf(file, text) {
      const lines = Deno.readTextFileSync(join(path, file)).split("\n");
      return `${file}:${lines.findIndex((line) => line.includes(text)) + 1}`;
    },
    async [Symbol.asyncDispose]() {
      await shop.stop();
      temp[Symbol.dispose]();
    },
  };
}

/**
 * Reads the latest build. `outcomes` maps each test's name to its outcome, with the number of attempts if there were
 * several. `places` maps it to the "FILE:LINE" of its failure, and `screens` to the first text on that failure's screen.
 */
export async function readResults(record) {
  const report = await reportOn(record);
  const { failures } = await reviewFolder(record);
  const outcomes = {};
  const places = {};
  const screens = {};
  for (const { name, outcome, attempts } of report.tests) {
    outcomes[name] = attempts > 1 ? `${outcome} x${attempts}` : outcome;
  }
  for (const { test, file, line } of report.failures) places[test] = `${file}:${line}`;
  for (const { attempt, recorded } of failures) {
    if (recorded?.hasSource) screens[attempt.name] = /text="([^"]*)"/.exec(rawSource(await recorded.screen()))[1];
  }
  return { report, outcomes, places, screens };
}

/** Runs a green command twice. Resolves to the requests that the shop got in the second run, without their ids. */
export async function requestsOfSecondRun(suite, command) {
  await suite.run(command);
  suite.shop.requests.length = 0;
  const { code, stdout } = await suite.run(command);
  assertEquals(code, 0, stdout);
  return listRequests(suite.shop);
}

/** Returns the requests that the shop has got, and forgets them. */
export function listRequests(shop) {
  return shop.requests.splice(0).map(({ method, path }) => `${method} ${path.replace(/\/session\/\w+/, "~")}`);
}

/**
 * Starts a stand-in for the recorder, which gives every event the reply `answer`, and all else the shop's replies. Its
 * `env` loads the reporters as `run` does, but sets no proxy.
 */
export async function startFakeRecorder(suite, answer, command = []) {
  const recorder = startShop();
  recorder.on(EVENTS, answer);
  await installReporters(suite.record);
  return Object.assign(recorder, { env: reporterEnvironment(suite.record, recorder.url, {}, command) });
}

/** The paths of the requests that name a test, and those of the others. */
export function splitByHeader({ requests }) {
  const paths = requests.filter(({ path }) => !EVENTS.endsWith(path)).map(({ path, headers }) => ({
    path: path.replace(/^\/session.*/, "/session"),
    isNamed: "x-mcp-appium-test" in headers,
  }));
  const select = (wanted) => [...new Set(paths.filter(({ isNamed }) => isNamed === wanted).map(({ path }) => path))];
  return { named: select(true), plain: select(false) };
}
