// From a screen to a mended test, with no Appium. The phone and the test runner are stand-ins; mcp-appium is real.
import { applyPatch } from "diff";
import { Phone } from "./demo/phone.ts";
import { Project, RECORD, type Server, TESTS } from "./demo/project.ts";
import { openSession, runSuite } from "./demo/runner.ts";
import { UPDATE } from "./demo/update.ts";

await using phone = new Phone();
using project = new Project(phone.url);

const say = (text: string) => console.log(`${text.trimEnd()}\n`);
const test = async (url: string) => say(await runSuite(project.suiteFile, url));

async function ask(server: Server, tool: string, input?: Record<string, unknown>): Promise<void> {
  say(`> ${tool}${input ? ` ${JSON.stringify(input)}` : ""}\n${await server.callTool(tool, input)}`);
}

{
  await using server = await project.startServer();
  say("# 1. A test is paused. The assistant reads its screen, and asks for a locator.");
  await using _paused = await openSession(phone.url, "paused");
  await ask(server, "get_page_source");
  await ask(server, "suggest_locators", { target: "Check out", syntax: "webdriverio" });

  say("# 2. The suite runs through the recorder, which remembers the screen on which its locators worked.");
  await test(server.recorderUrl);
}

{
  await using server = await project.startServer();
  say("# 3. The app is updated, and the suite runs again.");
  for (const [before, after] of UPDATE) phone.rename(before, after);
  say(UPDATE.map(([before, after]) => `"${before}" becomes "${after}"`).join("\n"));
  await test(server.recorderUrl);

  say("# 4. The test has quit. The assistant asks why it failed.");
  await ask(server, "get_test_failures");
  await ask(server, "get_test_failures", { index: 1 });
}

say("# 5. The audit prints the patch, which also mends a locator that the test never reached.");
const audit = ["audit", TESTS, "--record", RECORD, "--format", "patch"];
const patch = await project.runCommand(...audit);
say(`$ mcp-appium ${audit.join(" ")}\n${patch}`);

say("# 6. With the patch applied, the suite runs once more.");
const patched = applyPatch(await Deno.readTextFile(project.suiteFile), patch);
if (!patched) throw new Error("The patch does not apply");
await Deno.writeTextFile(project.suiteFile, patched);
await test(phone.url);
