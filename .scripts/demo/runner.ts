// Stands in for a test framework and its client: runs the demo's suite against a WebDriver server.
import { pathToFileURL } from "node:url";
import { ELEMENT_KEY } from "./phone.ts";

const PREFIXES = { "~": "accessibility id", "id=": "id", "android=": "-android uiautomator" };

// Otherwise `fetch` would send the tests' loopback requests to the user's HTTP_PROXY.
Deno.env.set("NO_PROXY", "127.0.0.1");

async function send(method: string, url: string, body?: object): Promise<Record<string, string>> {
  const response = await fetch(url, { method, body: body && JSON.stringify(body) });
  const { value } = await response.json();
  if (!response.ok) throw new Error(value.error);
  return value;
}

export async function openSession(server: string, name: string): Promise<AsyncDisposable & { url: string }> {
  const { sessionId } = await send("POST", `${server}/session`, { capabilities: { alwaysMatch: { "se:name": name } } });
  const url = `${server}/session/${sessionId}`;
  return { url, [Symbol.asyncDispose]: async () => void await send("DELETE", url) };
}

/** The two commands of WebdriverIO's `$` that the demo's suite uses. */
function select(session: string, selector: string): Record<"click" | "waitForExist", () => Promise<unknown>> {
  const [prefix, using] = Object.entries(PREFIXES).find(([each]) => selector.startsWith(each)) ?? ["", "xpath"];
  const find = () => send("POST", `${session}/element`, { using, value: selector.slice(prefix.length) });
  return {
    click: async () => await send("POST", `${session}/element/${(await find())[ELEMENT_KEY]}/click`, {}),
    waitForExist: find,
  };
}

/** Resolves to a line for each test. If `recorder` is given, each test's start and outcome are reported to it. */
export async function runSuite(file: string, server: string, recorder?: string): Promise<string> {
  // The query makes Deno load the file again, since it may have been patched.
  const { shopPage, tests } = await import(`${pathToFileURL(file)}?${crypto.randomUUID()}`);
  const lines = [];
  for (const name of Object.keys(tests)) {
    const report = async (event: string, details: object = {}) =>
      recorder && await send("POST", `${recorder}/mcp-appium/tests`, { event, id: name, name, ...details });
    await report("start");
    {
      await using session = await openSession(server, name);
      const message = await tests[name](shopPage((selector: string) => select(session.url, selector)))
        .then(() => undefined, (error: Error) => error.message);
      await report("result", { outcome: message === undefined ? "passed" : "failed", message });
      lines.push(message === undefined ? `passed  ${name}` : `FAILED  ${name}: ${message}`);
    }
    await report("end");
  }
  return lines.join("\n");
}
