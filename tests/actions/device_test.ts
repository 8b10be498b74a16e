// Keys, going back, logs, alerts, permissions and the clipboard, where a driver behaves in a way of its own.
import { assertEquals, assertMatch, assertNotMatch } from "../support/assert.ts";
import { androidSource, webDriverError } from "../support/mock.ts";
import { ios, strip, widget, xcui, xml } from "../support/screens.ts";
import { onMock } from "../support/tools.ts";

const BROWSER = { capabilities: { browserName: "chrome" }, source: "<html><body><a href='#'>Go</a></body></html>" };
const IPHONE = {
  capabilities: { platformName: "iOS", automationName: "XCUITest", bundleId: "com.demo" },
  source: ios(xcui("Button", { name: "go" })),
};
const ESPRESSO = { platformName: "Android", automationName: "Espresso", appPackage: "com.demo" };

const control = (t, action, value = undefined) => t.ok("control_device", { action, value });
const refused = (t, action, value = undefined) => t.fails("control_device", { action, value });
const driverError = (message) => webDriverError(500, "unknown error", message);

/** Answers the scripts in `answers`, each a function of the script's argument. Any other script is unknown. */
function answerScripts(mock, answers) {
  mock.on(
    "POST ~/execute/sync",
    ({ body: { script, args } }) =>
      script in answers
        ? answers[script](args[0])
        : webDriverError(405, "unknown method", "Unsupported execute method"),
  );
}

Deno.test("a key goes by its name in the DOM, in Selenium and on Android", async () => {
  await using t = await onMock({ ...BROWSER, routes: { "POST ~/actions": null } });
  // The code points are those of the WebDriver standard.
  const keys = {
    "ArrowRight": "\ue014",
    "Keys.ARROW_LEFT": "\ue012",
    "down arrow": "\ue015",
    "KEYCODE_DPAD_UP": "\ue013",
    "Return": "\ue007",
    "Esc": "\ue00c",
    "BACK_SPACE": "\ue003",
    "KEYCODE_DEL": "\ue003",
    "Del": "\ue017",
    " ": "\ue00d",
    "PageDown": "\ue00f",
    "F1": "\ue031",
    "F12": "\ue03c",
  };
  for (const name of Object.keys(keys)) await control(t, "press_key", name);
  assertEquals(t.mock.seen("POST ~/actions").map(({ body }) => body.actions[0].actions[0].value), Object.values(keys));
  assertMatch(await refused(t, "press_key", "ArrowSideways"), /no key named ArrowSideways/);
});

Deno.test("iOS types Enter, and says that it has no arrow keys", async () => {
  await using t = await onMock({ ...IPHONE, routes: { "POST ~/actions": null } });
  await control(t, "press_key", "Return");
  assertEquals(t.mock.seen("POST ~/actions")[0].body.actions[0].actions.map(({ value }) => value), [
    "\ue007",
    "\ue007",
  ]);
  assertMatch(await refused(t, "press_key", "ArrowRight"), /no key named ArrowRight[^]*enter, tab/);
});

Deno.test("going back shows the new page's address and title, and says if that left the site", async () => {
  const history = ["about:blank", "http://shop.test/?token=s3cret", "http://shop.test/cart", "http://shop.test/cart"];
  const routes = { "GET ~/url": () => history.at(-1), "GET ~/title": "Shop", "POST ~/back": () => void history.pop() };
  await using t = await onMock({ ...BROWSER, routes });
  assertNotMatch(await t.ok("go_back"), /The page is now/);
  assertMatch(await t.ok("go_back"), /Effect: changed\nThe page is now "Shop" at "http:..shop.test.\?token=\*\*\*"/);
  assertMatch(await t.ok("go_back"), /\nThat left the site. The page is now "Shop" at "about:blank"/);
});

Deno.test("the address is not asked for while a dialog that going back opened is showing", async () => {
  await using t = await onMock({ ...BROWSER, routes: { "GET ~/url": "http://shop.test/" } });
  t.mock.on("POST ~/back", () => void t.mock.on("GET ~/alert/text", "Leave this page?"));
  assertMatch(await t.ok("go_back"), /A dialog opened/);
  assertEquals(t.mock.seen("GET ~/url").length, 1);
});

const logLine = (written, received, text, level = "E") => ({
  timestamp: Date.parse(received),
  level: "ALL",
  message: `${written}.000  70  70 ${level} AndroidRuntime: ${text}`,
});
const crashLine = (written, received) => logLine(written, received, "Process: com.demo, PID: 70");
const chatter = (written, received) => logLine(written, received, "Hello", "I");

async function readLog(entries) {
  await using t = await onMock({ routes: { "POST ~/se/log": entries } });
  return await t.ok("get_logs", { force: true });
}

Deno.test("a crash that logcat replays has its time, and is marked as older than the session", async () => {
  // The session began at 10:00:00 UTC on New Year's Day, on a device that is eight hours behind.
  const start = "2027-01-01T10:00:00Z";
  const live = chatter("01-01 02:03:00", "2027-01-01T10:03:00Z");
  for (const written of ["12-31 17:20:00", "01-01 01:59:53"]) {
    const log = await readLog([logLine(written, start, "No network"), crashLine(written, start), live]);
    assertMatch(log, new RegExp(`^Older than this session, a crash at ${written}.000 \\(device time\\):\n +Process`));
  }
  const oldError = { ...logLine("12-31 17:00:00", start, ""), message: "12-31 17:00:00.000 70 70 E Shop: No network" };
  const log = await readLog([oldError, crashLine("01-01 02:02:00", "2027-01-01T10:02:00Z"), live]);
  assertMatch(
    log,
    /^Crash at 01-01 02:02:00.000 [^]*\nOlder than this session, errors \(1\):\n +12-31 17:00:00.000 Shop/,
  );
});

Deno.test("a crash in this session is never marked as old", async () => {
  const start = "2027-03-04T10:00:00Z";
  const later = "2027-03-04T10:05:00Z";
  const logs = {
    "a slow first line": [crashLine("03-04 09:59:57", start), chatter("03-04 10:05:00", later)],
    "a device with the wrong date": [crashLine("02-01 08:00:00", start), chatter("02-01 08:05:00", later)],
    "a clock that was put forward": [
      chatter("03-04 10:00:00", start),
      crashLine("03-04 10:01:00", "2027-03-04T10:01:00Z"),
      chatter("03-04 15:05:00", later),
    ],
  };
  for (const [name, entries] of Object.entries(logs)) assertMatch(await readLog(entries), /^Crash at /, name);
});

Deno.test("in a log with no new line, the device's clock shows that a crash is old", async () => {
  await using t = await onMock();
  const now = new Date(t.clock.date()).toISOString();
  const stamp = (msAgo) => new Date(t.clock.date() - msAgo).toISOString().slice(5, 19).replace("T", " ");
  answerScripts(t.mock, { "mobile: getDeviceTime": () => `${now.slice(0, 19)}+00:00` });
  for (const [msAgo, heading] of [[3_600_000, /^Older than this session/], [30_000, /^Crash at/]]) {
    t.mock.on("POST ~/se/log", [crashLine(stamp(msAgo), now)]);
    assertMatch(await t.ok("get_logs", { force: true }), heading);
  }
});

Deno.test("Espresso taps a button of the app's own dialog", async () => {
  const button = (id, text, y) => widget("Button", { "resource-id": `android:id/${id}`, text, y, "visible": true });
  const source = widget("FrameLayout", { bounds: "[0,0][1080,2400]" }, [
    button("button2", "Keep", 200),
    button("button1", "Discard", 400),
  ]);
  await using t = await onMock({ capabilities: ESPRESSO, source, routes: { "GET ~/alert/text": "Sure?" } });
  t.mock.finds(strip(400));
  assertMatch(await control(t, "accept_alert"), /^Pressed "Discard"/);
  assertEquals([t.mock.seen("POST ~/element/*/click").length, t.mock.seen("POST ~/execute/sync")], [1, []]);
});

Deno.test("Espresso names the button of a permission prompt, which its page source lacks", async () => {
  const button = (name, text) =>
    xml("node", {
      "class": "android.widget.Button",
      "resource-id": `com.android.permissioncontroller:id/permission_${name}_button`,
      text,
      "bounds": "[0,0][100,100]",
    });
  const routes = { "GET ~/alert/text": "Zugriff erlauben?", "POST ~/alert/accept": null };
  await using t = await onMock({ capabilities: ESPRESSO, source: widget("FrameLayout"), routes });
  const prompt = androidSource(button("allow", "Zulassen") + button("deny", "Ablehnen"));
  answerScripts(t.mock, { "mobile: uiautomatorPageSource": () => prompt });
  t.mock.on("POST ~/alert/accept", () => void t.mock.on("GET ~/alert/text", "Noch etwas?"));
  assertMatch(await control(t, "dismiss_alert"), /^Pressed "Ablehnen"/);
  assertNotMatch(await t.ok("get_steps", { syntax: "python" }), /alert\.accept/);
  t.mock.on("GET ~/source", driverError("No activities in stage RESUMED"));
  assertMatch(await control(t, "accept_alert"), /^Pressed "Zulassen"/);
  assertEquals(t.mock.seen("POST ~/alert/accept").map(({ body }) => body.buttonLabel), ["Ablehnen", "Zulassen"]);

  // The driver would pick a button by its position, which may be "Zulassen".
  answerScripts(t.mock, { "mobile: uiautomatorPageSource": () => null });
  assertMatch(await refused(t, "dismiss_alert"), /buttons could not be read, so none was pressed/);
  assertEquals(t.mock.seen("POST ~/alert/dismiss"), []);
});

Deno.test("a permission on iOS is read back, and a refusal says what is needed", async () => {
  await using t = await onMock(IPHONE);
  const answer = (set, get = undefined) =>
    answerScripts(t.mock, { "mobile: setPermission": () => set, "mobile: getPermission": () => get });
  answer(null, "yes");
  assertMatch(await control(t, "grant_permission", "Camera"), /Read back as granted: camera/);
  answer(null, "unset");
  assertMatch(await refused(t, "grant_permission", "camera"), /reads back as not granted/);
  answer(null, driverError("'location' is unknown"));
  assertMatch(await control(t, "grant_permission", "location"), /cannot read this permission back/);
  answer(driverError("Setting permissions can only be performed on Simulator"));
  assertMatch(await refused(t, "grant_permission", "camera"), /only a simulator's[^]*accept_alert/);
  answer(driverError("applesimutils binary has not been found in your PATH. Please install it"));
  assertMatch(await refused(t, "grant_permission", "camera"), /brew install wix\/brew\/applesimutils/);
});

/** A real iPhone, on which WebDriverAgent reaches no clipboard. `viaXpc` answers a request with `mode: "xpc"`. */
function playRealIphone(mock, viaXpc) {
  const answer = (args) => args.mode === "xpc" ? viaXpc(args) : "";
  answerScripts(mock, { "mobile: getClipboard": answer, "mobile: setClipboard": answer });
}

Deno.test("a real iPhone's clipboard is set and read as plain text, through RemoteXPC", async () => {
  await using t = await onMock(IPHONE);
  let clipboard = "";
  playRealIphone(t.mock, ({ content }) => clipboard = content ?? clipboard);
  await control(t, "set_clipboard", "Grüße");
  assertEquals(clipboard, "Grüße");
  assertMatch(await control(t, "get_clipboard"), /^Clipboard: "Grüße"/);
  assertEquals((await t.ok("get_steps", { syntax: "python" })).match(/setClipboard/g).length, 1);
});

Deno.test("a real iPhone's clipboard that cannot be reached is not called empty or set", async () => {
  await using t = await onMock(IPHONE);
  playRealIphone(t.mock, () => driverError("RemoteXPC is not available for this session"));
  assertMatch(await refused(t, "get_clipboard"), /WebDriverAgent is in front.*RemoteXPC is not available/);
  assertMatch(await refused(t, "set_clipboard", "Hello"), /could not reach the clipboard/);
  // A driver before 11.17 ignores the mode.
  playRealIphone(t.mock, () => "");
  assertMatch(await control(t, "get_clipboard"), /but there may be some.*WebDriverAgent is in front/);
  assertMatch(await refused(t, "set_clipboard", "Hello"), /could not reach the clipboard/);
  assertNotMatch(await t.ok("get_steps", { syntax: "python" }), /setClipboard/);
});

Deno.test("a simulator's empty clipboard is called empty", async () => {
  await using t = await onMock(IPHONE);
  playRealIphone(t.mock, () => driverError("Getting clipboard content can only be performed on a real device"));
  assertMatch(await control(t, "get_clipboard"), /^The driver finds no text on the clipboard.\n/);
});

Deno.test("a clipboard that the usual commands reach is set only once", async () => {
  await using t = await onMock(IPHONE);
  const contents = [];
  answerScripts(t.mock, {
    "mobile: setClipboard": ({ content }) => void contents.push(content),
    "mobile: getClipboard": () => contents.at(-1),
  });
  await control(t, "set_clipboard", "Hello");
  assertEquals(contents, [btoa("Hello")]);
});
