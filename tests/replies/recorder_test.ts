import { webDriverError } from "../support/mock.ts";
import { android, strip, widget } from "../support/screens.ts";
import { recordCalls, snapshotTest } from "../support/snapshot.ts";
import { startTools } from "../support/tools.ts";
import { CAPABILITIES, failing, miss, startRig } from "../recorder/support.ts";

const OK = "com.demo:id/ok";

/** Each entry plays one session of a test. */
const TESTS = {
  async "a typo"(session, { present }) {
    present.add("password");
    await session.type("id", "password", "hunter2");
    await session.post("/actions", { actions: [] });
    for (const _ of [1, 2]) await miss(session, "com.demo:id/OK");
  },
  "a password in the locator": async (session, { present }) => {
    present.add("password");
    await session.type("id", "password", "hunter2");
    await failing(session.find("xpath", '//*[@text="hunter2"]'));
  },
  "a late element": (session) => miss(session, OK),
  async "a find under an element"(session) {
    await session.find("id", "ok");
    await failing(session.post("/element/ok/element", { using: "id", value: OK }));
  },
  "an absence": (session) => session.findAll("id", "error"),
  async "a wait for something to go"(session, { present }) {
    await session.find("id", "ok");
    present.clear();
    await miss(session, "ok");
  },
  async "a probe"(session) {
    await miss(session, "banner");
    await session.click("id", "ok");
    await miss(session, "banner");
    await session.click("id", "ok");
  },
  async "a covered button"(session, { mock }) {
    mock.finds(strip());
    mock.source = android(widget("Button", { id: "ok" }), widget("Button", { text: "Over" }));
    mock.on("POST ~/element/*/click", webDriverError(400, "element click intercepted", "Covered"));
    await failing(session.click("id", OK));
  },
  async "an element that went"(session, { mock }) {
    mock.on("POST ~/element/*/click", webDriverError(404, "stale element reference"));
    mock.on("GET ~/screenshot", webDriverError(500, "unknown error", "No capture"));
    await failing(session.click("id", "ok"));
  },
  async "a dialog"(session, { mock }) {
    mock.on("GET ~/context", "WEBVIEW_1");
    mock.on("GET ~/alert/text", "Leave?");
    await miss(session, "gone");
  },
  async "no markup"(session, { mock }) {
    mock.source = "text";
    await failing(session.find("-custom", "ai:cart"));
  },
  async "a dead session"(session, { mock }) {
    await miss(session, "gone");
    mock.sessions = [];
    await failing(session.get("/source"));
  },
};

snapshotTest("the recorder", async (note) => {
  for (const [name, test] of Object.entries(TESTS)) {
    await using rig = startRig();
    await using tools = startTools({ flags: { syntax: "robot" }, clock: rig.clock, recorder: rig.recorder });
    const session = await rig.open();
    await test(session, rig);
    await session.quit().catch(() => {});
    note(name, (await tools.call("get_test_failures")).text);
    const index = name === "a probe" ? 2 : 1;
    await recordCalls(tools, note)("get_test_failures", { index });
  }

  await using rig = startRig();
  await using tools = startTools({ clock: rig.clock, recorder: rig.recorder });
  const call = recordCalls(tools, note);
  await call("get_test_failures");
  await (await rig.open({ ...CAPABILITIES, webSocketUrl: "ws://127.0.0.1" })).quit();
  rig.clock.advance(300_000);
  for (const index of [undefined, 2, 1]) await call("get_test_failures", { index });
  await call("get_page_source");
});
