// Tests `deno task test:device` itself, on the drivers that need no device.
import { needsAndroidServer, startAppium } from "../support/appium.ts";
import { ANDROID, IOS, WINDOWS, withOptions } from "../support/apps.ts";
import { assert, assertEquals, assertMatch } from "../support/assert.ts";
import { chromiumCapabilities, needsBrowser, startShop } from "../support/chromium.ts";
import { runCommand } from "../support/mcp.ts";
import { ROOT } from "../support/paths.ts";

const runTask = (...args) => runCommand([Deno.execPath(), "task", "--quiet", "test:device", ...args], { cwd: ROOT });

function assertAgrees({ code, stdout, stderr }, atLeast) {
  const [, count] = /^The driver agrees with (\d+) of \1 suggestions.\n$/m.exec(stdout) ?? [];
  assert(code === 0 && count >= atLeast, stdout + stderr);
}

/** Starts a proxy in front of Appium that changes the locator of each find, so that the driver seems to disagree. */
function startRewritingProxy(appiumUrl, rewrite) {
  const server = Deno.serve({ hostname: "127.0.0.1", port: 0, onListen() {} }, async (request) => {
    const { pathname } = new URL(request.url);
    const body = request.method === "POST" ? await request.json() : undefined;
    return await fetch(appiumUrl + pathname, {
      method: request.method,
      headers: { "content-type": "application/json" },
      body: JSON.stringify(pathname.endsWith("/elements") ? await rewrite(body) : body),
    });
  });
  return { url: `http://127.0.0.1:${server.addr.port}`, [Symbol.asyncDispose]: () => server.shutdown() };
}

Deno.test("the conformance run", async (t) => {
  await using appium = await startAppium();

  await t.step("says when there is nothing to check", async () => {
    assertEquals(await runTask(appium.url), {
      code: 2,
      stdout: "",
      stderr: "Nothing was checked: Running sessions: 0. Leave exactly one, or leave none and pass capabilities.\n",
    });
  });

  await t.step("opens a session from capabilities, and ends it", async () => {
    for (const capabilities of [IOS, WINDOWS]) {
      assertAgrees(await runTask(appium.url, JSON.stringify(withOptions(capabilities, { startScreen: "more" }))), 10);
    }
    assertEquals(await appium.send("GET", "/appium/sessions"), []);
  });

  await t.step("reports no match, several matches, another element and an error", async () => {
    await using _session = await appium.open(withOptions(IOS, { startScreen: "more" }));
    const rewrites = {
      help: { value: "nothing" },
      payment: { using: "class name", value: "XCUIElementTypeStaticText" },
      empty_cart: { value: "long_target" },
      locate: { using: "link text" },
    };
    await using driver = startRewritingProxy(appium.url, (locator) => ({ ...locator, ...rewrites[locator.value] }));
    const { code, stdout } = await runTask(driver.url);
    const [, agreed, total] = /agrees with (\d+) of (\d+) /.exec(stdout);
    assertEquals([code, total - agreed], [1, 4], stdout);
    assertMatch(stdout, /^Disagreement: e\d+ accessibility id "help": the driver found 0 elements$/m);
    assertMatch(stdout, /"payment": the driver found 2 elements$/m);
    assertMatch(stdout, /"empty_cart": the driver found the element at 16,156 358x44, not at 16,260 358x44$/m);
    assertMatch(stdout, /"locate": the driver answered .*invalid selector/);
  });

  await t.step("does not blame a locator for a label that changed", async () => {
    await using session = await appium.open(withOptions(IOS, { startScreen: "detail" }));
    await using driver = startRewritingProxy(appium.url, async (locator) => {
      if (locator.value.includes("Cart: 0")) await session.click("id", "add_to_cart");
      return locator;
    });
    const result = await runTask(driver.url);
    assertAgrees(result, 10);
    assertMatch(result.stdout, /^Not judged, since its element changed: .*Cart: 0/);
  });

  await t.step({
    name: "passes on real Chromium, and fails there on another element",
    ...needsBrowser,
    async fn() {
      await using shop = startShop();
      await using session = await appium.open(chromiumCapabilities());
      await session.post("/url", { url: shop.url });
      assertAgrees(await runTask(appium.url), 15);
      const swap = ({ using, value }) => ({
        using,
        value: value.replace('[data-testid="sign-in"]', "[name=password]"),
      });
      await using driver = startRewritingProxy(appium.url, swap);
      const { code, stdout } = await runTask(driver.url);
      assertEquals(code, 1);
      assertMatch(stdout, /^Disagreement: e\d+ css selector .*sign-in.*: the driver found the element at /);
    },
  });
});

Deno.test(
  "the conformance run passes on the real Android server, and fails when a locator is rewritten",
  needsAndroidServer,
  async () => {
    await using appium = await startAppium({ realAndroid: true });
    await using _session = await appium.open(withOptions(ANDROID, { startScreen: "products" }));
    assertAgrees(await runTask(appium.url), 50);
    const swap = ({ using, value }) => ({ using, value: value.replace(":id/more", ":id/back") });
    await using driver = startRewritingProxy(appium.url, swap);
    const { code, stdout } = await runTask(driver.url);
    assertEquals(code, 1);
    assertMatch(stdout, /^Disagreement: e\d+ id ".*:id\/more": the driver found the element at 0,/);
  },
);
