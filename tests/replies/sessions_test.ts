import { tempFolder } from "../support/folder.ts";
import { webDriverError } from "../support/mock.ts";
import { recordCalls, snapshotTest } from "../support/snapshot.ts";
import { onMock, startTools } from "../support/tools.ts";
import { SHOP } from "./apps.ts";

const REFUSAL = webDriverError(500, "unknown error", "Potentially insecure feature 'session_discovery'");

snapshotTest("attaching", async (note) => {
  await using t = await onMock({ connect: false, routes: { "GET ~/appium/settings": { snapshotMaxDepth: 90 } } });
  const call = recordCalls(t, note);
  for (const tool of ["close_session", "go_back", "get_session_info", "go_back"]) await call(tool);
  const asks = [
    ...[{}, { keep_alive_minutes: 5 }, { keep_alive_minutes: 0 }, { session_id: "nope" }, { saved: "a" }],
    ...[{ session_id: "s1", create: true }, { url: "http://appium.invalid" }, { url: "ftp://x" }],
  ];
  for (const args of asks) await call("connect_to_session", args);
  t.mock.sessions[0] = { id: "s2", capabilities: { platformName: "Windows", app: "Root" } };
  await call("get_session_info");
  await call("close_session");
  t.mock.sessions.push({ id: "s3", created: Date.now() - 600_000, capabilities: { udid: "phone" } });
  await call("connect_to_session");
  t.mock.sessions = [];
  await call("connect_to_session");
  t.mock.on("GET /appium/sessions", REFUSAL);
  await call("connect_to_session");
});

snapshotTest("creating", async (note) => {
  using folder = tempFolder();
  const path = `${folder.path}/caps.json`;
  await using t = await onMock({ connect: false, flags: { "caps-file": path } });
  const call = recordCalls(t, note);
  const create = (args) => call("connect_to_session", { create: true, ...args });
  await create();
  const files = [
    ...[" ", "{,}", '{"app": "C:\\Users"}', "{'a': 1}", '{"a": 1}', "[".repeat(100), " ".repeat(2 << 20)],
    ...[
      '{"platformName": "Windows", "app": "C:\\temp"}',
      Uint8Array.from('{"platformName": "\xe9"}', (c) => c.charCodeAt(0)),
    ],
    '{"platformName": "Android"}',
  ];
  for (const content of files) {
    await Deno.writeFile(path, typeof content === "string" ? new TextEncoder().encode(content) : content);
    await create();
  }
  const entries = ["a", "b", "c"].map((udid) => [udid, { platformName: "iOS", udid }]);
  await Deno.writeTextFile(path, JSON.stringify(Object.fromEntries(entries)));
  for (const platform of ["tv", "a", "b"]) await create({ platform });
  for (const _ of [1, 2]) await call("close_session");
  t.mock.on("GET /appium/sessions", REFUSAL);
  await create();
  for (
    const answer of [webDriverError(500, "session not created", "No device"), new Response("", { status: 504 }), {}]
  ) {
    t.mock.on("POST /session", answer);
    await create({ force: true });
  }
  const started = Promise.withResolvers();
  t.mock.on("POST /session", () => t.clock.endWaitOfAtMost(40_000).then(() => started.promise));
  await create({ force: true });
  started.resolve({});

  await using readOnly = await onMock({ flags: { "read-only": "true" } });
  await recordCalls(readOnly, note)("connect_to_session", { create: true });
  await recordCalls(readOnly, note)("go_back");
  readOnly.mock.sessions = [];
  await recordCalls(readOnly, note)("get_page_source");
});

snapshotTest("server faults", async (note) => {
  await using t = await onMock();
  const call = recordCalls(t, note);
  const answers = [
    ...[t.clock.hang, null, webDriverError(500, "unknown error", "Crashed")],
    ...[401, 404, 502].map((status) => new Response("<html>", { status })),
    ...[`${t.mock.url}/session/s1/source`, "http://localhost:1"].map((url) => Response.redirect(url, 307)),
  ];
  for (const answer of answers) {
    t.mock.on("GET ~/source", answer);
    await call("get_page_source");
  }
  for (const route of ["GET /status", "GET /appium/sessions"]) t.mock.on(route, new Response("", { status: 404 }));
  await call("connect_to_session");
  t.mock.sessions = [];
  await call("go_back");
  await t.mock.stop();
  await call("connect_to_session");
  note("cancelled", (await t.call("get_page_source", {}, AbortSignal.abort())).text);
});

snapshotTest("saved screens", async (note) => {
  const broken = {
    "cut.json": '{"value": "<a',
    "other.json": "{}",
    "part.html": "<div>x</div>",
    "image.xml": Uint8Array.of(0x89, 0, 0),
    "latin.xml": Uint8Array.from('<a text="\xe9"/>', (c) => c.charCodeAt(0)),
    "deep.xml": "<a>".repeat(1001),
  };
  using folder = tempFolder({ "shop.xml": SHOP, ...broken });
  await using tools = startTools({ flags: { screens: folder.path, demo: "true" } });
  const call = recordCalls(tools, note);
  for (const tool of ["go_back", "get_page_source", "connect_to_session"]) await call(tool);
  for (const saved of ["../x", "nope", ...Object.keys(broken)]) {
    await call("connect_to_session", { saved });
    if (saved === "latin.xml") await call("get_page_source");
  }
  await call("connect_to_session", { saved: "shop" });
  await call("suggest_locators", { target: "Gift wrap" });
  await call("wait_for", { target: "Zeppelin" });
  for (const tool of ["get_session_info", "screenshot", "go_back", "close_session"]) await call(tool);
  for (
    const screens of [`${folder.path}/none`, Deno.makeTempDirSync({ dir: folder.path, prefix: "mcp-appium-test-" })]
  ) {
    await using other = startTools({ flags: { screens } });
    await recordCalls(other, note)("connect_to_session", { saved: "a" });
  }
});
