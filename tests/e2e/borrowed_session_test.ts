// Checks on the server's side that we do not disturb the test that owns a borrowed session.
import { startAppium } from "../support/appium.ts";
import * as apps from "../support/apps.ts";
import { assert, assertEquals, assertMatch, assertNotMatch } from "../support/assert.ts";
import { tempFolder } from "../support/folder.ts";
import { startMcp } from "../support/mcp.ts";
import { fromSource, startServer } from "../support/process.ts";
import { until } from "../support/time.ts";

const EXITS = {
  "end of input": (server) => server.endInput(),
  ...Deno.build.os === "windows" ? {} : {
    SIGINT: (server) => server.end("SIGINT"),
    SIGTERM: (server) => server.end("SIGTERM"),
  },
};

const BAD_TARGETS = [
  "Zeppelin",
  "id=guest_buton",
  "css=.nothing",
  "//*[@text='none']",
  "//[",
  "e999",
  'predicate=hittable == 0 AND name == "x"',
];
const WITH_TARGET = [
  "get_page_source",
  "find_elements",
  "suggest_locators",
  "get_element_info",
  "screenshot",
  "tap_element",
  "scroll",
];
const ALL_CALLS = [
  ["get_page_source", {}],
  ["connect_to_session", { keep_alive_minutes: 1 }],
  ["connect_to_session", { create: true, force: true }],
  ...BAD_TARGETS.flatMap((target) => [
    ...WITH_TARGET.map((tool) => [tool, { target }]),
    ["type_text", { target, text: "x" }],
    ["wait_for", { target, timeout_seconds: 0 }],
  ]),
  ["check_locators", { locators: [...BAD_TARGETS, "uiautomator=new UiScrollable(new UiSelector()).scrollForward()"] }],
  ...["clock", "guest_button", "Sign in"].map((target) => ["suggest_locators", { target }]),
  ["suggest_locators", {}],
  ["type_text", { target: "username", text: "x" }],
  ["control_device", { action: "hide_keyboard" }],
  ["tap_element", { target: "Sign in" }],
  ["scroll", { until: "Helmet" }],
  ["go_back", {}],
  ["go_back", {}],
  ["get_session_info", {}],
  ["close_session", {}],
  ["close_session", {}],
  ["connect_to_session", {}],
];

for (const major of [3, 2]) {
  Deno.test(`sharing a server with a test, on Appium ${major}`, async (t) => {
    await using appium = await startAppium({ major });
    const exits = Object.entries(EXITS);

    for (const [i, name] of ["ANDROID", "IOS", "WINDOWS"].entries()) {
      const [how, exit] = exits[(i + major) % exits.length];
      await t.step(
        `${name}: a borrowed session gets no delete, no reconfiguration and no failed find, even on ${how}`,
        async () => {
          await using session = await appium.open(apps.withOptions(apps[name], { navigationDelay: 0 }));
          await session.post("/timeouts", { implicit: 30_000 });
          const start = appium.log().length;
          await using server = await startServer(fromSource("--url", appium.url), {
            env: { MCP_APPIUM_CAPS: JSON.stringify(apps[name]) },
          });
          for (const [tool, args] of ALL_CALLS) {
            assertNotMatch((await server.call(tool, args)).text, /Internal error/);
          }
          await exit(server);
          assertEquals((await server.exited).code, 0);
          const seen = appium.log().slice(start);
          assert(
            seen.some(({ name }) => name === "findElement") && seen.some(({ name }) => name === "click"),
          );
          assertEquals(
            seen.filter(({ name, missed }) =>
              missed || /^(createSession|deleteSession|timeouts|implicitWait|updateSettings|setContext)$/.test(name)
            ),
            [],
          );
          assertEquals([appium.state(session.id).alive, appium.state(session.id).implicitWait], [true, 30_000]);
        },
      );
    }

    for (const [how, exit] of exits) {
      await t.step(`our own session, from appium-caps.json, is deleted on ${how}`, async () => {
        using folder = tempFolder({ "appium-caps.json": JSON.stringify({ android: apps.ANDROID, ios: apps.IOS }) });
        const env = { MCP_APPIUM_CAPS_FILE: `${folder.path}/appium-caps.json`, MCP_APPIUM_PLATFORM: "IOS" };
        await using server = await startServer(fromSource("--url", appium.url), { env });
        const { text } = await server.call("connect_to_session", { create: true });
        assertMatch(text, /\(iOS.*\nOwnership: owned.*\n.*newCommandTimeout 1800 s/);
        await exit(server);
        assertEquals([(await server.exited).code, await appium.send("GET", "/appium/sessions")], [0, []]);
      });
    }

    await t.step(
      "a test runs to its end, with its context, timeouts and settings, while we read throughout",
      async () => {
        await using session = await appium.open(apps.withOptions(apps.ANDROID, { navigationDelay: 200 }));
        await session.post("/timeouts", { implicit: 5000 });
        await session.post("/appium/settings", { settings: { snapshotMaxDepth: 60 } });
        await using mcp = await startMcp({ args: ["--url", appium.url] });
        const titles = [];
        let isRunning = true;
        const reader = (async () => {
          while (isRunning) {
            titles.push(/^(Android|Web)/m.exec(await mcp.ok("get_page_source"))[1]);
            await mcp.ok("check_locators", { locators: BAD_TARGETS });
            await mcp.ok("suggest_locators");
          }
        })();
        await until(() => titles.length > 0);
        await session.type("id", "username", "alice");
        for (const id of ["sign_in", "more", "help"]) await session.click("id", id);
        await session.find("id", "help_page");
        await session.post("/context", { name: "WEBVIEW_com.example.shop" });
        await session.type("css selector", "#search", "tents");
        await until(() => titles.includes("Web"));
        isRunning = false;
        await reader;
        const { context, implicitWait, settings, search } = appium.state(session.id);
        assertEquals([context, implicitWait, settings.snapshotMaxDepth, search], [
          "WEBVIEW_com.example.shop",
          5000,
          60,
          "tents",
        ]);
      },
    );
  });
}

Deno.test("a paused session expires unless kept alive; an expired session and a dead server are reported", async () => {
  await using appium = await startAppium({ discovery: false });
  await using mcp = await startMcp({ args: ["--url", appium.url] });
  const open = () => appium.open(apps.withOptions(apps.ANDROID, { newCommandTimeout: 9 }));
  const kept = await open();
  assertMatch(await mcp.fails("connect_to_session"), /session_discovery/);
  await mcp.ok("connect_to_session", { session_id: kept.id, keep_alive_minutes: 1 });
  // This session is opened later, so by the time it expires, `kept` would have expired too without keep-alive.
  const left = await open();
  await until(() => !appium.state(left.id).alive);
  await mcp.ok("get_page_source");
  await mcp.ok("connect_to_session", { session_id: kept.id, keep_alive_minutes: 0 });
  await until(() => !appium.state(kept.id).alive);
  assertMatch(await mcp.fails("go_back"), /has ended.*newCommandTimeout\nNext: /);
  await mcp.ok("connect_to_session", { session_id: (await open()).id, keep_alive_minutes: 1 });
  await appium.kill();
  assertMatch(await mcp.fails("get_page_source"), /^The server is down/);
});
