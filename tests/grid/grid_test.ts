// The product, through a real Selenium Grid, to real Appium with session discovery off.
import { startAppium } from "../support/appium.ts";
import { IOS, IPAD, WINDOWS } from "../support/apps.ts";
import { assertEquals, assertMatch, assertNotMatch, assertRejects } from "../support/assert.ts";
import { runCli, startMcp } from "../support/mcp.ts";
import { freePort } from "../support/ports.ts";
import { until } from "../support/time.ts";
import { webDriverClient } from "../support/webdriver.ts";
import { needsGrid, startGrid } from "./server.ts";

const withKey = (capabilities) => ({ ...capabilities, "cloud:options": { accessKey: "CANARY-vendor" } });

Deno.test("a real Grid, over HTTPS and behind a password", needsGrid, async (t) => {
  await using appium = await startAppium({ discovery: false });
  const auth = { user: "me@lab", key: "CANARY/key" };
  await using grid = await startGrid(appium.url, { https: true, auth, slots: { iOS: 2, Windows: 1 } });
  const env = { MCP_APPIUM_URL: grid.authUrl, DENO_CERT: grid.caPath };

  await t.step("its sessions are listed, newest first, and one is attached, used and left running", async () => {
    await using phone = await grid.open(withKey(IOS));
    await using tablet = await grid.open(IPAD);
    await using mcp = await startMcp({ env });
    const texts = [
      await mcp.fails("connect_to_session"),
      (await runCli(["doctor"], { env })).stdout,
      await mcp.ok("connect_to_session", { session_id: phone.id }),
      await mcp.ok("type_text", { target: "id=username", text: "Zoë 🙂" }),
      await mcp.ok("get_session_info"),
    ];
    await mcp.close();
    assertMatch(texts[0], new RegExp(`^2 sessions .*\n${tablet.id}: .*iPad.*\n${phone.id}: .*iPhone`));
    assertMatch(texts[1], /Server: Selenium Grid at .*\n.*Sessions: 2 running/);
    assertEquals([appium.state(phone.id).username, appium.state(phone.id).alive], ["Zoë 🙂", true]);
    assertNotMatch(texts.join() + mcp.stderr, /CANARY/);
  });

  await t.step("a session is created at /wd/hub, and deleted on exit", async () => {
    const own = { MCP_APPIUM_URL: `${grid.authUrl}/wd/hub`, MCP_APPIUM_CAPS: JSON.stringify(withKey(WINDOWS)) };
    await using mcp = await startMcp({ env: { ...env, ...own } });
    const connected = await mcp.ok("connect_to_session", { create: true });
    const [, id] = /Session (\S+) .*\nOwnership: owned/.exec(connected);
    assertMatch(await mcp.ok("get_page_source"), /Button Name="Sign in"/);
    await mcp.close();
    assertEquals(appium.state(id).alive, false);
    assertNotMatch(connected + mcp.stderr, /CANARY/);
  });

  await t.step("a test's failure is recorded", async () => {
    const port = freePort();
    await using mcp = await startMcp({ env, args: ["--watch", String(port)] });
    await mcp.ok("get_test_failures");
    const session = await webDriverClient(`http://127.0.0.1:${port}`).open(withKey(IOS));
    await session.type("accessibility id", "password", "CANARY-typed");
    await assertRejects(() => session.click("accessibility id", "signin"), Error, "no such element");
    await session.quit();
    assertMatch(await mcp.ok("get_test_failures"), /\n1\. Likely failure.*signin/);
    const diagnosis = await mcp.ok("get_test_failures", { index: 1 });
    assertMatch(diagnosis, /Cause: [^]*accessibility_id=sign_in/);
    assertEquals((await mcp.call("screenshot")).images.length, 1);
    assertNotMatch(diagnosis + mcp.stderr, /CANARY/);
  });

  await t.step("a slot that is reserved for a starting session is not offered", async () => {
    await using running = await grid.open(IOS);
    // Appium answers nothing while it is stopped, so the Grid holds the slot for as long as this test needs.
    Deno.kill(appium.pid, "SIGSTOP");
    const starting = grid.open(IPAD);
    try {
      await until(async () => JSON.stringify(await grid.send("GET", "/status")).includes('"reserved"'));
      assertMatch((await runCli(["doctor"], { env })).stdout, new RegExp(`Sessions: 1 running\n +${running.id}`));
    } finally {
      Deno.kill(appium.pid, "SIGCONT");
      await (await starting).quit();
    }
  });

  await t.step("a session that has ended but that the Grid still lists is not offered again", async () => {
    await using mcp = await startMcp({ env });
    await using ended = await grid.open(IOS);
    await using running = await grid.open(IPAD);
    await mcp.ok("connect_to_session", { session_id: ended.id });
    await appium.session(ended.id).quit();
    assertMatch(await mcp.ok("get_page_source"), new RegExp(`has ended.*\nAttached to session ${running.id}`));
    await running.quit();

    await using newcomer = await startMcp({ env });
    assertMatch(await newcomer.fails("connect_to_session"), /^There is no session/);
    assertMatch(await newcomer.fails("connect_to_session"), /^No session is running/);
  });

  await t.step("an unknown certificate and a wrong password are named", async () => {
    await using untrusting = await startMcp({ env: { MCP_APPIUM_URL: grid.authUrl } });
    await using wrongKey = await startMcp({ env: { ...env, MCP_APPIUM_URL: grid.authUrl.replace("key@", "other@") } });
    const texts = [await untrusting.fails("connect_to_session"), await wrongKey.fails("connect_to_session")].join("\n");
    assertMatch(texts, /DENO_CERT[^]*refused the credentials/);
    assertNotMatch(texts, /CANARY/);
  });
});
