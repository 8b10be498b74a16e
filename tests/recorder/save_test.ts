import { join } from "node:path";
import { assertEquals, assertMatch, assertNotMatch, assertStringIncludes } from "../support/assert.ts";
import { tempFolder } from "../support/folder.ts";
import { runCli, startMcp } from "../support/mcp.ts";
import { startMock } from "../support/mock.ts";
import { widget } from "../support/screens.ts";
import { onMock } from "../support/tools.ts";
import { filesIn, textFilesIn } from "./on_disk.ts";
import { checkout, id, PICTURE, simulateApp } from "./screens.ts";

Deno.test("a saved screen is a baseline, opens with its screenshot, and holds no password", async () => {
  using folder = tempFolder();
  await using mock = startMock();
  simulateApp({ mock }, checkout("pay", widget("EditText", { password: true, text: "hunter2", y: 700 })));
  await using mcp = await startMcp({ args: ["--url", mock.url, "--record", join(folder.path, "new"), "--read-only"] });
  await mcp.ok("save_screen", { name: "Kasse für Gäste" });
  mock.source = checkout("submit");
  const checked = await mcp.ok("check_locators", { locators: [`id=${id("pay")}`], baseline: "Kasse für Gäste" });
  assertMatch(checked, /Repair \(sure[^]*id\/submit/);
  await mcp.ok("connect_to_session", { saved: "Kasse für Gäste" });
  assertEquals((await mcp.call("screenshot")).images.length, 1);
  assertNotMatch(textFilesIn(folder.path).join(), /hunter2/);
});

Deno.test("saving under a name in use keeps the older screens, and a name that is a path is refused", async () => {
  using folder = tempFolder();
  await using tools = await onMock({ flags: { record: join(folder.path, "record") } });
  for (const name of ["../out", "a/b", "a\\b", "/abs", "..", "NUL", "con.x", "a\nb", " ", "x".repeat(81)]) {
    assertStringIncludes(await tools.fails("save_screen", { name }), "cannot name a saved screen");
  }
  assertEquals(filesIn(folder.path), []);
  for (const payId of ["first", "second", "third"]) {
    tools.mock.source = checkout(payId);
    await tools.ok("save_screen", { name: "checkout.xml" });
  }
  for (const [saved, payId] of Object.entries({ "checkout.1": "first", "checkout.2": "second", "checkout": "third" })) {
    await tools.ok("connect_to_session", { saved });
    assertStringIncludes(await tools.ok("get_page_source"), `id=${payId}`);
  }
  assertStringIncludes(await tools.fails("connect_to_session", { saved: "../../x" }), "is outside");
});

Deno.test("save keeps the live screen as a file that every command opens", async () => {
  using folder = tempFolder();
  await using mock = startMock();
  simulateApp({ mock }, checkout());
  const { code } = await runCli(["save", "checkout", "--url", mock.url, "--record", "out"], { cwd: folder.path });
  assertEquals([code, filesIn(join(folder.path, "out", "saved"))], [0, ["checkout.png", "checkout.xml"]]);
  assertStringIncludes((await runCli(["tree", "out/saved/checkout.xml"], { cwd: folder.path })).stdout, "Place order");
});

Deno.test("a saved screen holds no card number or code, and the live screen can still be read", async () => {
  using folder = tempFolder();
  await using tools = await onMock({ flags: { record: folder.path } });
  const card = widget("EditText", { id: "first", text: "4012 8888 8888 1881", y: 700 });
  simulateApp(tools, checkout("pay", card, widget("TextView", { text: "Your code is 556677", y: 900 })));
  await tools.ok("save_screen", { name: "checkout" });
  assertNotMatch(textFilesIn(folder.path).join(), /4012|556677/);
  assertEquals(Deno.readFileSync(join(folder.path, "saved", "checkout.png")).toHex() === PICTURE.toHex(), false);
  assertStringIncludes(await tools.ok("get_page_source"), "556677");
});
