import { join } from "node:path";
import manifest from "../../deno.json" with { type: "json" };
import { assertEquals, assertMatch, assertNotMatch, assertStringIncludes } from "../support/assert.ts";
import { tempFolder } from "../support/folder.ts";
import { runCli } from "../support/mcp.ts";
import { startMock, webDriverError } from "../support/mock.ts";
import { freePort } from "../support/ports.ts";

Deno.test("doctor reports a healthy set-up, and sends a running session nothing", async () => {
  using folder = tempFolder();
  await using mock = startMock({ basePath: "/wd/hub" });
  const caps = folder.write("appium-caps.json", '{"platformName": "iOS", "bundleId": "com.shop", "accessKey": "k3y!"}');
  folder.write("screens/a.xml", "");
  const url = `http://ann:hunter2@127.0.0.1:${mock.port}`;
  const { code, stdout, stderr } = await runCli(["doctor", "--url", url, "--screens", "screens"], { cwd: folder.path });
  assertEquals([code, stderr], [0, ""]);
  assertStringIncludes(stdout, `mcp-appium ${manifest.version} (checkout), Deno ${Deno.version.deno}`);
  assertMatch(stdout, /^note +Permissions: wider than needed \(unlimited read, net, env, write, ffi\)/m);
  assertStringIncludes(stdout, `Server: Appium 3.9.0 at ${mock.url}\n`);
  assertMatch(stdout, /Sessions: 1 running\n +s1: Android UiAutomator2, Pixel 8 emulator-5554, com\.demo/);
  assertStringIncludes(stdout, `Capabilities: iOS, com.shop, from ${caps}\n`);
  assertStringIncludes(stdout, `Saved screens: 1 entry in ${join(folder.path, "screens")}\nNo problem found.`);
  assertNotMatch(stdout, /hunter2|k3y/);
  assertEquals(mock.requests.filter(({ method, path }) => method !== "GET" || path.startsWith("/session/")), []);
});

Deno.test("having no session and no default capabilities file is no problem", async () => {
  using folder = tempFolder();
  await using mock = startMock();
  mock.sessions.length = 0;
  const { code, stdout } = await runCli(["doctor", "--url", mock.url], { cwd: folder.path });
  assertEquals(code, 0);
  assertStringIncludes(stdout, "Sessions: none running");
  assertStringIncludes(stdout, `Capabilities: none at ${join(folder.path, "appium-caps.json")}`);
});

Deno.test("doctor goes on after a problem, and gives each its fix", async () => {
  using folder = tempFolder();
  folder.write("appium-caps.json", '{\n  "platformName" "Android"\n}');
  const args = ["doctor", "--url", `http://127.0.0.1:${freePort()}`, "--screens", "absent"];
  const { code, stdout } = await runCli(args, { cwd: folder.path });
  assertEquals(code, 1);
  assertMatch(stdout, /^PROBLEM +Server: The server is down.*\n +Fix: start the Appium server/m);
  assertMatch(stdout, /^PROBLEM +Capabilities: .* line 2, column 18.*\n +Fix: correct it/m);
  assertMatch(stdout, /^PROBLEM +Saved screens: .*absent does not exist\n +Fix: create it/m);
  assertStringIncludes(stdout, "3 problems found.");
});

Deno.test("doctor names Appium 3's flag for a refused session listing, and reports a missing --caps-file", async () => {
  await using mock = startMock({ routes: { "GET /appium/sessions": webDriverError(500, "unknown error") } });
  const { code, stdout } = await runCli(["doctor", "--url", mock.url, "--caps-file", "absent.json"]);
  assertEquals(code, 1);
  assertMatch(stdout, /^PROBLEM +Sessions: .*\n +Fix: .*--allow-insecure='\*:session_discovery'/m);
  assertMatch(stdout, /^PROBLEM +Capabilities: .*absent\.json does not exist/m);
});

Deno.test("doctor tries making a record folder that is not there yet, and does not leave it", async (t) => {
  using folder = tempFolder();
  await using mock = startMock();
  const doctor = (record) => runCli(["doctor", "--url", mock.url, "--record", record], { cwd: folder.path });

  const { code, stdout } = await doctor("new/record");
  assertEquals(code, 0);
  assertMatch(stdout, /^ok +Record folder: .*record can be made/m);
  assertEquals([...Deno.readDirSync(folder.path)], []);

  await t.step({
    name: "on a volume that is not mounted",
    ignore: Deno.build.os === "windows",
    async fn() {
      Deno.symlinkSync(join(folder.path, "unmounted"), join(folder.path, "volume"));
      const { code, stdout } = await doctor("volume/record");
      assertEquals(code, 1);
      assertMatch(stdout, /^PROBLEM +Record folder: Nothing can be written.*\n +Fix: give --record a folder/m);
    },
  });
});
