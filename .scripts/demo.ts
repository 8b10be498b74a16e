// Shows the way from a screen to a patched test, with no Appium. The phone and the test runner are stand-ins; mcp-appium is real.
import { applyPatch } from "diff";
import { Phone } from "./demo/phone.ts";
import { Project, RECORD, type Server, TESTS } from "./demo/project.ts";
import { openSession, runSuite } from "./demo/runner.ts";
import { RENAMES, WRONG_PRICE } from "./demo/update.ts";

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

  say("# 2. The suite runs through the recorder, which saves the screen on which its locators worked as a baseline.");
  await test(server.recorderUrl);
}

{
  await using server = await project.startServer();
  say("# 3. An update renames two ids and brings a bug, a wrong price. The suite runs again.");
  const changes = [...RENAMES, WRONG_PRICE];
  for (const [before, after] of changes) phone.change(before, after);
  say(changes.map(([before, after]) => `"${before}" becomes "${after}"`).join("\n"));
  await test(server.recorderUrl);

  say("# 4. The tests have ended. The assistant asks why they failed.");
  await ask(server, "get_test_failures");
  await ask(server, "get_test_failures", { index: 1 });
  await ask(server, "get_test_failures", { index: 2 });
}

say(
  "# 5. The audit prints the patch. It repairs both ids, though no test reached the second, and leaves the price alone.",
);
const audit = ["audit", TESTS, "--record", RECORD, "--format", "patch"];
const patch = await project.runCommand(...audit);
say(`$ mcp-appium ${audit.join(" ")}\n${patch}`);

say("# 6. With the patch applied, only the test that found the bug still fails.");
const patched = applyPatch(await Deno.readTextFile(project.suiteFile), patch);
if (!patched) throw new Error("The patch does not apply");
await Deno.writeTextFile(project.suiteFile, patched);
await test(phone.url);
