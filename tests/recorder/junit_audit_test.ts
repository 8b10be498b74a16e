// What the audit makes of a recorded run and its JUnit report.
import { tempFolder } from "../support/folder.ts";
import { assertEquals } from "../support/assert.ts";
import { runCli } from "../support/mcp.ts";
import { xml } from "../support/screens.ts";
import { inSession, startFolder } from "./on_disk.ts";
import { checkout, id, seek, simulateApp } from "./screens.ts";

Deno.test("the audit fails a build on a locator only if its test failed in the end", async () => {
  using record = startFolder();
  await record.run(async (rig) => {
    simulateApp(rig, checkout());
    // The second attempt takes another way, so no command shows that `offer` can be found.
    for (const name of ["offer", "total"]) await inSession(rig, (session) => seek(session, name));
  });
  const failed = xml("testcase", { name: "pays" }, xml("failure", { message: `no such element: ${id("offer")}` }));
  const reportWith = (name) =>
    xml("testsuite", { timestamp: new Date(record.clock.date()).toISOString() }, failed, xml("testcase", { name }));
  using tests = tempFolder({
    "page.py": `offer = (By.ID, "${id("offer")}")`,
    "green.xml": reportWith("pays"),
    "red.xml": reportWith("lists"),
  });
  const audit = async (junit) =>
    (await runCli(["audit", "page.py", "--record", record.path, "--junit", junit], { cwd: tests.path })).code;
  assertEquals([await audit("green.xml"), await audit("red.xml")], [0, 1]);
});
