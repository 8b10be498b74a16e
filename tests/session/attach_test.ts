import { canvas, png } from "../image/images.ts";
import { assert, assertEquals, assertMatch, assertNotMatch, assertStringIncludes } from "../support/assert.ts";
import { tempFolder } from "../support/folder.ts";
import { startMock, webDriverError } from "../support/mock.ts";
import { freePort } from "../support/ports.ts";
import { android, widget } from "../support/screens.ts";
import { until } from "../support/time.ts";
import { onMock, startTools } from "../support/tools.ts";

const REFUSED = {
  "GET /appium/sessions": webDriverError(
    500,
    "unknown error",
    "Potentially insecure feature 'session_discovery' has not been enabled",
  ),
};
const UNKNOWN = webDriverError(404, "unknown command");
const CAPS = (extra = {}) => ({
  MCP_APPIUM_CAPS: JSON.stringify({ platformName: "Android", automationName: "UiAutomator2", ...extra }),
});

Deno.test("server down, no session and listing refused are three messages, and none creates a session", async () => {
  await using down = startTools({ flags: { url: `http://127.0.0.1:${freePort()}` } });
  assertMatch(await down.fails("connect_to_session"), /^The server is down.*\nNext: start the Appium server/);
  await using t = await onMock({ connect: false, env: CAPS() });
  t.mock.sessions.length = 0;
  assertMatch(await t.fails("get_page_source"), /^No session is running/);
  t.mock.on(...Object.entries(REFUSED)[0]);
  assertMatch(
    await t.fails("connect_to_session"),
    /refused.*\nNext: .*--allow-insecure='\*:session_discovery'.*session_id/,
  );
  assertEquals(t.mock.seen("POST /session"), []);
});

Deno.test("a known id attaches with no listing and no capabilities route; an unknown one is an error", async () => {
  const routes = { ...REFUSED, "GET ~/appium/capabilities": UNKNOWN, "GET ~": UNKNOWN };
  await using t = await onMock({ connect: false, routes });
  assertMatch(await t.fails("connect_to_session", { session_id: "nope" }), /^There is no session nope/);
  await t.ok("connect_to_session", { session_id: "s1" });
  assertMatch(await t.ok("get_page_source"), /^Android\n.*\ne1 Button text="OK"/);
  assertMatch(await t.ok("check_locators", { locators: ["id=com.demo:id/ok"] }), /1 unique/);
});

Deno.test("several sessions are listed newest first, and none is taken", async () => {
  await using t = await onMock({ connect: false });
  t.mock.sessions = ["a", "b"].map((id, i) => ({
    id,
    created: i + 1,
    capabilities: { udid: `phone-${id}`, accessKey: "CANARY", app: "https://ci.invalid/a.ipa?jwt=CANARY" },
  }));
  const text = await t.fails("connect_to_session");
  assertMatch(text, /^2 sessions.*\nb: phone-b.*\na: phone-a.*\nNext: ask the user/);
  assertNotMatch(text, /CANARY/);
});

Deno.test("the other base path is tried, and the one that worked is named", async () => {
  await using t = await onMock({ connect: false, basePath: "/wd/hub" });
  for (const args of [{}, { session_id: "s1" }]) {
    assertStringIncludes(await t.ok("connect_to_session", args), t.mock.url);
  }
});

Deno.test("a session that a reading tool attached to is only read, and so is the next one it finds", async () => {
  await using t = await onMock({ connect: false });
  assertMatch(await t.fails("tap_element", { target: "OK" }), /^No session is attached/);
  assertMatch(await t.ok("get_page_source"), /^Attached to session s1 .* for reading/);
  assertMatch(await t.fails("tap_element", { target: "OK" }), /for reading only\nNext: call connect_to_session/);
  await t.ok("connect_to_session");
  t.mock.sessions[0].id = "s2";
  assertMatch(await t.ok("get_page_source"), /^Session s1 has ended.*\nAttached to session s2[^]*\ne2 Button/);
  await t.fails("go_back");
  assertEquals(t.mock.requests.filter(({ method }) => method !== "GET"), []);
});

Deno.test("keep-alive is opt-in, and ends by itself", async () => {
  await using t = await onMock({ routes: { "GET ~/timeouts": { command: 30_000, implicit: 0 } } });
  /** How many pings are sent in the next `ms`. The tool call lets them arrive, and sends one such request itself. */
  async function pingsIn(ms) {
    t.mock.requests.length = 0;
    t.clock.advance(ms);
    await t.ok("get_session_info");
    return t.mock.seen("GET ~/timeouts").length - 1;
  }
  assertEquals(await pingsIn(60_000), 0);
  await t.ok("connect_to_session", { keep_alive_minutes: 0.25 });
  assertEquals([await pingsIn(9000), await pingsIn(1000), await pingsIn(10_000), await pingsIn(60_000)], [0, 1, 0, 0]);
});

/** Asks for a new session, and advances the clock until the call stops waiting for it. */
async function createUntilTimeout(t, args, creations) {
  const reply = t.ok("connect_to_session", { create: true, ...args });
  await until(() => t.mock.seen("POST /session").length === creations);
  await t.clock.endWaitOfAtMost(40_000);
  return await reply;
}

Deno.test("the url argument reaches loopback and the configured server only, and no redirect leaves the origin", async () => {
  await using other = startMock();
  await using t = await onMock({ connect: false });
  assertMatch(
    await t.fails("connect_to_session", { url: "http://appium.invalid:4723" }),
    /only a loopback address or the configured server/,
  );
  t.mock.on("GET /status", Response.redirect(`${other.url}/status`, 307));
  assertMatch(await t.fails("connect_to_session"), /redirects to another origin/);
  assertEquals(other.requests, []);
  assertStringIncludes(await t.ok("connect_to_session", { url: other.url }), other.url);
});

Deno.test("credentials go only to the configured server, and are never echoed", async () => {
  await using mock = startMock();
  await using other = startMock();
  const env = CAPS({ "udid": "free", "bstack:options": { accessKey: "CANARY-caps" } });
  await using tools = startTools({ flags: { url: mock.url.replace("//", "//me:CANARY%2Furl@") }, env });
  mock.on(
    "POST /session",
    ({ body }) => webDriverError(500, "session not created", `No CANARY/url for ${JSON.stringify(body)}`),
  );
  const texts = [await tools.fails("connect_to_session", { create: true }), await tools.ok("get_session_info")];
  assertNotMatch(texts.join(), /CANARY/);
  assertEquals(mock.requests[0].headers.authorization, `Basic ${btoa("me:CANARY/url")}`);
  await tools.ok("connect_to_session", { url: other.url });
  assert(other.requests.every(({ headers }) => !headers.authorization));
});

Deno.test("nothing is created on a device that may be in use, even with force", async () => {
  for (const extra of [{}, { udid: "emulator-5554" }, { udid: "auto" }, { automationName: "Gecko" }]) {
    await using t = await onMock({ connect: false, env: CAPS(extra) });
    assertMatch(
      await t.fails("connect_to_session", { create: true, force: true }),
      /^Nothing was created.*\ns1: Android/,
    );
    assertEquals(t.mock.seen("POST /session"), []);
  }
});

Deno.test("a refused listing creates nothing until forced", async () => {
  await using t = await onMock({ connect: false, env: CAPS(), routes: REFUSED });
  assertMatch(
    await t.fails("connect_to_session", { create: true }),
    /ask the user whether a test is running.*force: true/,
  );
  assertEquals(t.mock.seen("POST /session"), []);
  assertMatch(await t.ok("connect_to_session", { create: true, force: true }), /Ownership: owned/);
});

Deno.test("a creation whose reply is lost is not called a failure", async () => {
  const routes = { "POST /session": new Response("<html>Gateway Timeout</html>", { status: 504 }) };
  await using t = await onMock({ connect: false, env: CAPS({ udid: "free" }), routes });
  assertMatch(await t.fails("connect_to_session", { create: true }), /^The session may have been created/);
});

Deno.test("a slow session start is reported, and the next call waits for it without starting another", async () => {
  await using t = await onMock({ connect: false, env: CAPS({ udid: "free" }) });
  const started = Promise.withResolvers();
  t.mock.on("POST /session", () => started.promise);
  for (const _ of [1, 2]) assertMatch(await createUntilTimeout(t, {}, 1), /still starting/);
  t.mock.sessions.push({ id: "late", capabilities: {} });
  started.resolve({ sessionId: "late", capabilities: {} });
  assertMatch(await t.ok("connect_to_session"), /Session late .*\nOwnership: owned/);
  assertEquals(t.mock.seen("POST /session").length, 1);
});

Deno.test("every session that we created is deleted on exit, even one that is still starting", async () => {
  using folder = tempFolder({
    "caps.json": JSON.stringify(
      Object.fromEntries(["a", "b", "c"].map((udid) => [udid, { platformName: "iOS", udid }])),
    ),
  });
  await using t = await onMock({ flags: { "caps-file": `${folder.path}/caps.json` } });
  for (const platform of ["a", "b", "a"]) await t.ok("connect_to_session", { create: true, platform });
  assertMatch(await t.ok("connect_to_session", { session_id: "s1" }), /borrowed[^]*Also ours.*new1.*\nAlso ours.*new2/);
  const started = Promise.withResolvers();
  t.mock.on("POST /session", () => started.promise);
  await createUntilTimeout(t, { platform: "c" }, 3);
  const closing = t.close();
  await until(() => t.mock.seen("DELETE ~").length === 2);
  started.resolve({ sessionId: "late", capabilities: {} });
  await closing;
  assertEquals(t.mock.seen("DELETE ~").map(({ path }) => path).sort(), [
    "/session/late",
    "/session/new1",
    "/session/new2",
  ]);
});

Deno.test("a broken or missing capabilities file does not stop attaching, and an edit needs no restart", async () => {
  using folder = tempFolder();
  const path = `${folder.path}/caps.json`;
  await using t = await onMock({ flags: { "caps-file": path } });
  assertMatch(await t.fails("connect_to_session", { create: true }), /caps\.json does not exist\nNext: create it/);
  Deno.writeTextFileSync(path, "{,}");
  assertMatch(await t.fails("connect_to_session", { create: true }), /line 1, column 2/);
  await t.ok("get_page_source");
  Deno.writeTextFileSync(path, '{"platformName": "iOS"}');
  await t.ok("connect_to_session", { create: true });
  assertMatch(await t.ok("close_session"), /^Deleted our session new1/);
});

Deno.test("read-only mode creates nothing and has no acting tool", async () => {
  await using t = await onMock({ flags: { "read-only": "true" }, env: CAPS({ udid: "free" }) });
  assertMatch(await t.fails("connect_to_session", { create: true }), /read-only/);
  assertMatch(await t.fails("tap_element", { target: "OK" }), /no tool tap_element in read-only mode/);
});

Deno.test("saved screens open only from inside their folder, and cannot be acted on", async () => {
  using outside = tempFolder({ "secret.xml": android(widget("TextView", { text: "CANARY" })) });
  using folder = tempFolder({ "login.xml": android(widget("Button", { id: "old", text: "OK" })) });
  if (Deno.build.os !== "windows") Deno.symlinkSync(`${outside.path}/secret.xml`, `${folder.path}/link.xml`);
  await using t = await onMock({ flags: { screens: folder.path } });
  assertMatch(await t.ok("check_locators", { locators: ["id=old"], baseline: "login" }), /Repair .*:\n.*id=ok\n/);
  for (
    const saved of [`${outside.path}/secret.xml`, `../${outside.path.split(/[\\/]/).at(-1)}/secret.xml`, "link.xml"]
  ) {
    assertMatch(await t.fails("connect_to_session", { saved }), /outside the --screens folder|no saved screen "link/);
  }
  assertMatch(await t.fails("connect_to_session", { saved: "logn" }), /choose one of: .*login\.xml/);
  await t.ok("connect_to_session", { saved: "login.xml" });
  assertMatch(await t.ok("get_page_source"), /^Saved screen "login.xml", not live\.\n[^]*id=old/);
  assertMatch(await t.fails("tap_element", { target: "OK" }), /can only be read/);
  assertMatch(await t.fails("screenshot"), /no screenshot/);
});

Deno.test("a saved screen and its screenshot are found even if their extensions are in capitals", async () => {
  using folder = tempFolder({ "cart.XML": android(widget("Button", { id: "pay" })), "cart.PNG": png(canvas(27, 60)) });
  await using t = await onMock({ flags: { screens: folder.path } });
  await t.ok("connect_to_session", { saved: "cart" });
  assertMatch(await t.ok("get_page_source"), /id=pay/);
  assertMatch(await t.ok("screenshot"), /Image 27x60 px/);
});

Deno.test("a session first read in Chrome's context does not take the web for its native platform", async () => {
  const routes = { "GET ~/appium/capabilities": UNKNOWN, "GET ~": UNKNOWN, ...REFUSED };
  await using t = await onMock({ connect: false, routes, source: "<html><body><p>Hi</p></body></html>" });
  const undo = t.mock.on("GET ~/context", "CHROMIUM");
  await t.ok("connect_to_session", { session_id: "s1" });
  await t.ok("get_page_source");
  undo();
  t.mock.source = android(widget("Button", { text: "OK" }));
  assertNotMatch(await t.ok("get_page_source"), /refused our script/);
});

Deno.test("the curl command in the device-busy error ends a leftover session", async () => {
  await using t = await onMock({ connect: false, env: CAPS() });
  const [, url] = /curl -X DELETE (\S+)$/.exec(await t.fails("connect_to_session", { create: true }));
  await (await fetch(url, { method: "DELETE" })).text();
  assertMatch(await t.ok("connect_to_session", { create: true }), /Ownership: owned/);
});
