// deno task test:device [URL] [CAPABILITIES]: a conformance run on whatever is open at an Appium server.
// It uses the server's one session or, given capabilities as JSON, a session of its own.
// Exits with 0 when the driver agrees with every suggestion, 1 when it does not, and 2 when nothing could be checked.
import { webDriverClient } from "../support/webdriver.ts";
import { checkConformance } from "./conformance.ts";

const [url = Deno.env.get("MCP_APPIUM_URL") ?? "http://127.0.0.1:4723", capabilities] = Deno.args;
const server = webDriverClient(url.replace(/\/+$/, ""));

async function listSessionIds() {
  const { nodes } = await server.send("GET", "/status");
  if (nodes) return nodes.flatMap(({ slots }) => slots).flatMap(({ session }) => session?.sessionId ?? []);
  const sessions = await server.send("GET", "/sessions").catch(() => server.send("GET", "/appium/sessions"));
  return sessions.map(({ id }) => id);
}

async function run() {
  const ids = await listSessionIds();
  if (ids.length !== (capabilities ? 0 : 1)) {
    throw new Error(`Running sessions: ${ids.length}. Leave exactly one, or leave none and pass capabilities.`);
  }
  if (!capabilities) return await checkConformance(url, server.session(ids[0]));
  await using session = await server.open(JSON.parse(capabilities));
  return await checkConformance(url, session);
}

function report(results) {
  const judged = results.filter(({ changed }) => !changed);
  if (judged.length === 0) throw new Error("The screen has no locator to check. Open an app first.");
  for (const { ref, using, value, problem, changed } of results.filter(({ problem }) => problem)) {
    const verdict = changed ? "Not judged, since its element changed" : "Disagreement";
    console.log(`${verdict}: ${ref} ${using} ${JSON.stringify(value)}: ${problem}`);
  }
  const agreed = judged.filter(({ problem }) => !problem).length;
  console.log(`The driver agrees with ${agreed} of ${judged.length} suggestions.`);
  return agreed === judged.length ? 0 : 1;
}

try {
  Deno.exitCode = report(await run());
} catch (error) {
  console.error(`Nothing was checked: ${error.message.replace(/(?<=:\/\/)[^/\s]*@/g, "")}`);
  Deno.exitCode = 2;
}
