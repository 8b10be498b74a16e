// Shows the way from a screen to a patched test, with no Appium. The phone and the test runner are stand-ins; mcp-appium is real.
import { applyPatch } from "diff";
import { Phone } from "./demo/phone.ts";
import { Project, RECORD, type Server } from "./demo/project.ts";
import { openSession, runSuite } from "./demo/runner.ts";
import { RENAMES, WRONG_PRICE } from "./demo/update.ts";

await using phone = new Phone();
using project = new Project(phone.url);

const say = (text: string) => console.log(`${text.trimEnd()}\n`);

async function run(...flags: string[]): Promise<void> {
  say(`$ ${["mcp-appium run", ...flags].join(" ")} -- TEST-COMMAND\n${await project.runTests(...flags)}`);
}

async function ask(server: Server, tool: string, input?: Record<string, unknown>): Promise<void> {
  say(`> ${tool}${input ? ` ${JSON.stringify(input)}` : ""}\n${await server.callTool(tool, input)}`);
}

{
  await using server = await project.startServer();
  say("# 1. A test is paused. The assistant reads its screen, and asks for a locator.");
  await using _paused = await openSession(phone.url, "paused");
  await ask(server, "get_page_source");
  await ask(server, "suggest_locators", { target: "Check out", syntax: "webdriverio" });
}

say("# 2. The suite passes. The screens on which its locators worked are saved as baselines.");
await run();

say(
  "# 3. An update renames an id on each of three screens, and brings a bug, a wrong price. One healed run finds all.",
);
const changes = [...RENAMES, WRONG_PRICE];
for (const [before, after] of changes) phone.change(before, after);
say(changes.map(([before, after]) => `"${before}" becomes "${after}"`).join("\n"));
await run("--heal");

{
  await using server = await project.startServer();
  say("# 4. The assistant asks why the run failed.");
  await ask(server, "get_test_failures");
  await ask(server, "get_test_failures", { index: 1 });
  await ask(server, "get_test_failures", { index: 4 });
}

say("# 5. The run has left a patch. It repairs the three ids, and leaves the price alone.");
const patch = await Deno.readTextFile(project.patchFile);
say(`$ cat ${RECORD}/repairs.patch\n${patch}`);

say("# 6. With the patch applied and no recorder, only the test that found the bug still fails.");
const patched = applyPatch(await Deno.readTextFile(project.suiteFile), patch);
if (!patched) throw new Error("The patch does not apply");
await Deno.writeTextFile(project.suiteFile, patched);
say(await runSuite(project.suiteFile, phone.url));
