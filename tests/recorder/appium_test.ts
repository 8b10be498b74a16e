// The whole workflow: real WebdriverIO, through the recorder, to real Appium 3 with session discovery off.
import { startAppium } from "../support/appium.ts";
import { ANDROID, APP_ID } from "../support/apps.ts";
import { assertEquals, assertMatch, assertNotMatch, assertStringIncludes } from "../support/assert.ts";
import { chromiumCapabilities, needsBrowser, startShop } from "../support/chromium.ts";
import { startMcp } from "../support/mcp.ts";
import { freePort } from "../support/ports.ts";
import { webDriverClient } from "../support/webdriver.ts";
import { failing } from "./support.ts";
import { runSignInTest } from "./webdriverio.ts";

async function repair(mcp, testOf, wrong, right) {
  const failed = await runSignInTest(testOf(wrong));
  assertMatch(failed.output, /^failed: .*wasn't found/m);
  assertMatch(await mcp.ok("get_test_failures"), /\n1\. Likely failure, not found \d+ times: find .*signin/);
  const diagnosis = await mcp.ok("get_test_failures", { index: 1 });
  assertMatch(diagnosis, /^Recorded screen .*not live[^]*type into .*password[^]*Cause: /);
  const [, selector] = /Repair .*:[^]*?driver\.\$\(['"](.*)['"]\)/.exec(diagnosis);
  assertEquals(selector, right);

  const { text, images } = await mcp.call("screenshot");
  assertEquals([text.startsWith("Recorded screen"), images.length], [true, 1]);
  assertMatch(await mcp.ok("suggest_locators", { target: /Repair .*:\s+(e\d+)/.exec(diagnosis)[1] }), /sign.in/);
  assertNotMatch(diagnosis + await mcp.ok("get_page_source", { format: "raw" }), /hunter2/);
  const passed = await runSignInTest(testOf(selector));
  assertEquals(passed.code, 0, passed.output);
}

/** Runs a short test, and returns its replies without the parts that differ between any two runs. */
async function replies(url) {
  const seen = [];
  let id = "none yet";
  async function send(method, path, body) {
    const headers = { "content-type": "application/json" };
    const response = await fetch(url + path.replace("~", `/session/${id}`), {
      method,
      headers,
      body: JSON.stringify(body),
    });
    const text = await response.text();
    const { value } = JSON.parse(text);
    id = value?.sessionId ?? id;
    const names = [...response.headers].map(([name, value]) => /^(date|etag)$/.test(name) ? name : `${name}: ${value}`);
    seen.push([response.status, names, text.replaceAll(id, "ID")]);
    return value;
  }
  await send("POST", "/session", { capabilities: { alwaysMatch: { ...ANDROID, "appium:startScreen": "products" } } });
  await send("POST", "~/elements", { using: "id", value: "banner" });
  const [{ ELEMENT }] = await send("POST", "~/elements", { using: "id", value: "add" });
  await send("POST", `~/element/${ELEMENT}/click`, {});
  await send("GET", "~/source");
  await send("GET", "~/screenshot");
  await send("DELETE", "~");
  return seen;
}

Deno.test("the recorder in front of Appium 3", async (t) => {
  await using appium = await startAppium({ discovery: false });
  const url = `http://127.0.0.1:${freePort()}`;
  await using mcp = await startMcp({
    args: ["--url", appium.url, "--watch", new URL(url).port, "--syntax", "webdriverio"],
  });
  await mcp.ok("get_test_failures");
  const client = webDriverClient(url);

  await t.step("a passing test gets the same replies as without it", async () => {
    assertEquals(await replies(url), await replies(appium.url));
  });

  await t.step("a session that came through is attached with no discovery flag", async () => {
    const session = await client.open(ANDROID);
    assertStringIncludes(await mcp.ok("connect_to_session"), session.id);
    await mcp.ok("close_session");
    await session.quit();
    assertStringIncludes(await mcp.fails("connect_to_session"), "listing of sessions is refused");
  });

  await t.step("a WebdriverIO test of the Android app is repaired in two calls", async () => {
    const id = (name) => `id=${APP_ID}:id/${name}`;
    const test = { url, capabilities: ANDROID, password: id("password"), landmark: id("product_list") };
    await repair(mcp, (button) => ({ ...test, button }), id("signin"), id("sign_in"));
  });

  await using shop = startShop();
  const inBrowser = (name, fn) => t.step({ name, fn, ...needsBrowser });
  const webTest = (button, more = {}) => ({
    ...{ url, page: shop.url, password: "[name=password]", button, landmark: "#products" },
    capabilities: { ...chromiumCapabilities(), ...more },
  });

  await inBrowser("a WebdriverIO test on Chromium is repaired in two calls", async () => {
    const classic = (button) => webTest(button, { "wdio:enforceWebDriverClassic": true });
    await repair(mcp, classic, '[data-testid="signin"]', '[data-testid="sign-in"]');
  });

  await inBrowser("over BiDi the test works, and its last screen says what was not seen", async () => {
    assertMatch((await runSignInTest(webTest("#signin"))).output, /^failed: .*wasn't found/m);
    const [, index] = /\n(\d+)\. Last screen .*BiDi/.exec(await mcp.ok("get_test_failures"));
    assertStringIncludes(await mcp.ok("get_test_failures", { index }), "wdio:enforceWebDriverClassic");
    assertStringIncludes(await mcp.ok("check_locators", { locators: ["css=#signin"] }), '[data-testid="sign-in"]');
  });

  await inBrowser("a capture does not dismiss an open dialog", async () => {
    await using session = await client.open(chromiumCapabilities());
    await session.post("/url", { url: `${shop.url}/products` });
    await session.click("css selector", ".add");
    assertEquals(await failing(session.post("/alert/text", { text: "no field" })), "element not interactable");
    assertEquals(typeof await session.get("/alert/text"), "string");
    await mcp.ok("get_test_failures");
    assertStringIncludes(await mcp.ok("get_test_failures", { index: 1 }), "A dialog is open");
  });
});
