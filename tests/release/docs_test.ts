import { join } from "node:path";
import { TOOL_PAGE, toolPage } from "../../.scripts/tool_docs.ts";
import { resolveConfig } from "../../lib/cli/options.ts";
import { RELEASE_FLAGS, serverScope } from "../../lib/cli/permissions.ts";
import { commandLine, shellWords } from "../../lib/cli/program.ts";
import { assertEquals, assertMatch, assertStringIncludes } from "../support/assert.ts";
import { ROOT } from "../support/paths.ts";
import { mustRun } from "./setup.ts";

Deno.test("docs/tools.md is what the tool definitions give", async () => {
  assertEquals(await Deno.readTextFile(TOOL_PAGE), toolPage(), "docs/tools.md is out of date: run deno task docs");
});

Deno.test("the documented command lines are those that the permission list gives", async () => {
  const page = await Deno.readTextFile(join(ROOT, "docs", "installation.md"));
  const config = { ...resolveConfig({}, () => undefined), capsFile: "appium-caps.json" };
  const program = { form: "package", entry: "jsr:@mcp-appium/cli" };
  assertStringIncludes(page, shellWords(commandLine(program, serverScope(config), "deno")));
  assertStringIncludes(page, shellWords(["deno", "run", ...RELEASE_FLAGS]));
});

Deno.test("the demo shows a tree, locators and a guess repaired", async () => {
  const stdout = await mustRun([Deno.execPath(), "task", "demo"], { cwd: ROOT });
  assertMatch(stdout, /^e\d+ Button text="Check out" id=btn_checkout disabled$/m);
  assertStringIncludes(stdout, 'driver.find_element(AppiumBy.ACCESSIBILITY_ID, "search_field")');
  assertMatch(stdout, /^missing: accessibility_id=checkout_button$[^]*id=com\.example\.shop:id\/btn_checkout/m);
});
