// A project folder with a small suite and a mock app, for the tests of `mcp-appium run`.
import { existsSync } from "node:fs";
import { join } from "node:path";
import { releaseCommand } from "../../.scripts/release.ts";
import { checkout, receipt, simulateApp } from "../recorder/screens.ts";
import { freshBundle } from "../support/bundle.ts";
import { tempFolder } from "../support/folder.ts";
import { installed } from "../support/installed.ts";
import { runCommand } from "../support/mcp.ts";
import { startMock, webDriverError } from "../support/mock.ts";
import { ROOT } from "../support/paths.ts";

export const PYTHON = installed("python-clients", join(ROOT, "tests", "clients", "python", "requirements.txt"));
export const posixOnly = { ignore: Deno.build.os === "windows" };

/** The command that starts the release bundle. */
export const released = async () => releaseCommand((await freshBundle()).main);

/** Keeps a test apart from the proxy and the CI service of the machine that it runs on. */
export const PLAIN_ENV = Object.fromEntries(
  ["http_proxy", "https_proxy", "all_proxy"].flatMap((name) => [name, name.toUpperCase()])
    .concat("GITHUB_RUN_ID", "CI_PIPELINE_ID", "BUILD_TAG").map((name) => [name, ""]),
);

/** The command that runs JavaScript, whose `fetch` follows the proxy variables. */
export const script = (code) => [Deno.execPath(), "eval", "--no-config", code];

/** One test with a hard-coded URL. It taps Pay and then Done, and writes JUnit XML if it is given a file's name. */
const suiteFor = (url) =>
  `const SERVER = Deno.env.get("SERVER") || "${url}";
async function send(method, path, body) {
  const response = await fetch(SERVER + path, { method, body: body && JSON.stringify(body) });
  const { value } = await response.json();
  if (!response.ok) throw new Error(value.message);
  return value;
}
const alwaysMatch = { platformName: "Android", "appium:automationName": "UiAutomator2", "appium:appPackage": "com.demo" };
const session = "/session/" + (await send("POST", "/session", { capabilities: { alwaysMatch } })).sessionId;
const By = { id: (value) => ({ using: "id", value }) };
async function tap(locator) {
  const { ELEMENT } = await send("POST", session + "/element", locator);
  await send("POST", session + "/element/" + ELEMENT + "/click", {});
}
let failure = "";
try {
  await tap(By.id("com.demo:id/pay"));
  await tap(By.id("com.demo:id/done"));
  if (Deno.env.get("WRONG_TOTAL")) throw new Error("the total is wrong");
} catch (error) {
  failure = '<failure message="' + error.message + '"/>';
}
await send("DELETE", session);
if (Deno.args[0]) Deno.writeTextFileSync(Deno.args[0], '<testsuite><testcase name="pays">' + failure + "</testcase></testsuite>");
Deno.exit(failure ? 3 : 0);
`;

export const SUITE = [Deno.execPath(), "run", "-A", "--no-config", "suite.js"];

/** Each new session starts on the checkout screen, whose Pay button has the id in `app.payId`. */
export function startApp() {
  const mock = startMock();
  const app = { mock, url: mock.url, payId: "pay", [Symbol.asyncDispose]: () => mock.stop() };
  mock.on("POST /session", ({ body }) => {
    simulateApp(app, checkout(app.payId), { [`com.demo:id/${app.payId}`]: receipt() });
    const session = {
      id: crypto.randomUUID(),
      capabilities: body.capabilities.alwaysMatch ?? body.capabilities.firstMatch[0],
    };
    mock.sessions.push(session);
    return { sessionId: session.id, capabilities: session.capabilities };
  });
  return app;
}

/** `run` runs `mcp-appium run` with the given arguments in the project's folder, from the release bundle by default. */
export function startProject(files = {}) {
  const app = startApp();
  // The configured server is not the suite's, so a session reaches the app only by the address in the suite.
  const configured = startMock({ routes: { "POST /session": webDriverError(500, "session not created") } });
  const folder = tempFolder({ "suite.js": suiteFor(app.url), ...files });
  const options = (env = {}) => ({ cwd: folder.path, env: { ...PLAIN_ENV, MCP_APPIUM_URL: configured.url, ...env } });
  return {
    app,
    options,
    path: folder.path,
    write: folder.write,
    has: (name) => existsSync(join(folder.path, name)),
    read: (name) => Deno.readTextFileSync(join(folder.path, name)),
    shell: (...command) => runCommand(command, options()),
    async run(args, { env = {}, program = undefined } = {}) {
      return await runCommand([...program ?? await released(), "run", ...args], options(env));
    },
    async [Symbol.asyncDispose]() {
      await Promise.all([app.mock.stop(), configured.stop()]);
      folder[Symbol.dispose]();
    },
  };
}

/** Copies the bundle into `project`, with `code` at the top of its worker. Resolves to the command that starts it. */
export async function withWorkerCode(project, code) {
  const { main, worker, wasm } = await freshBundle();
  const copy = (path, prefix = "") =>
    project.write(join(".bundle", path.split(/[/\\]/).at(-1)), prefix + Deno.readTextFileSync(path));
  copy(wasm);
  copy(worker, `${code}\n`);
  return releaseCommand(copy(main));
}
