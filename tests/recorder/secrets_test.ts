import { assertEquals, assertNotMatch, assertStringIncludes } from "../support/assert.ts";
import { androidSource, webDriverError } from "../support/mock.ts";
import { CAPABILITIES, failing, miss, startRig } from "./support.ts";

const keys = (text) => ({
  actions: [{ type: "key", actions: [...text].map((value) => ({ type: "keyDown", value })) }],
});

const TYPING = {
  "/element/ok/value": { text: "hunter2\ue007" },
  "/appium/element/ok/replace_value": { value: [..."hunter2"] },
  "/actions": keys("hunter2"),
  "/alert/text": { text: "hunter2" },
  "/execute/sync": { script: "mobile: type", args: [{ text: "hunter2" }] },
  "/execute/async": { script: "field.value = arguments[0] // hunter2", args: ["hunter2"] },
};

Deno.test("typed text is in no step and no error, however it was sent", async (t) => {
  for (const [path, body] of Object.entries(TYPING)) {
    await t.step(path, async () => {
      await using rig = startRig();
      const session = await rig.open();
      rig.mock.on(`POST ~${path}`, webDriverError(400, "invalid element state", `Cannot set "hunt…" or h,u,n,t`));
      rig.mock.on("POST ~/element/*/click", webDriverError(400, "unknown error", "<input value=hunter2> is covered"));
      await session.find("id", "ok");
      await failing(session.post(path, body));
      rig.present.add("//*[@text='hunter2']");
      await session.find("xpath", "//*[@text='hunter2']");
      await failing(session.click("id", "ok"));
      await session.quit();
      const click = await rig.explained(0);
      const typing = await rig.explained(1);
      assertStringIncludes(click, "<input value=***> is covered");
      assertStringIncludes(click, "find xpath=//*[@text='***']");
      assertStringIncludes(typing, "invalid element state");
      assertNotMatch(click + typing, /hunt|h,u/);
    });
  }
});

Deno.test("credentials of capabilities and URLs stay out of records", async () => {
  await using rig = startRig();
  const session = await rig.open({
    ...CAPABILITIES,
    "appium:app": "https://me:app-key@files.test/shop.apk",
    "cloud:options": { accessKey: "cloud-key" },
  });
  rig.mock.on("POST ~/url", null);
  rig.mock.on("POST ~/back", webDriverError(500, "unknown error", "Quota of cloud-key is spent"));
  rig.mock.on("GET ~/screenshot", webDriverError(500, "unknown error", "No capture for cloud-key"));
  await session.post("/url", { url: "https://me:site-key@shop.test/in?code=query-key#hash-key" });
  await failing(session.post("/back"));
  await session.quit();
  const text = await rig.explained();
  for (const part of ["open https://***@shop.test/in\n", "Quota of *** is spent", "No capture for ***"]) {
    assertStringIncludes(text, part);
  }
  assertNotMatch(text, /-key/);
});

Deno.test("a password is masked on the screen and in a failing locator, and a search term is not", async () => {
  const field = `<android.widget.EditText class="android.widget.EditText" resource-id="com.demo:id/password"` +
    ` text="hunter2" password="true" displayed="true" enabled="true" bounds="[0,0][500,100]"/>`;
  await using rig = startRig({ source: androidSource(field) });
  rig.present.add("password").add("search");
  const session = await rig.open();
  await session.type("id", "password", "hunter2");
  await session.type("id", "search", "lamp");
  await miss(session, "com.demo:id/pasword");
  await failing(session.find("xpath", "//Label[@text='hunter2']"));
  await failing(session.find("xpath", "//*[@text='lamp']"));
  await session.quit();
  assertEquals(rig.headlines()[0], "Likely failure, not found: find xpath=//*[@text='lamp']");
  const text = (await Promise.all([0, 1, 2, 3].filter((i) => rig.headlines()[i]).map(rig.explained))).join("\n");
  assertStringIncludes(text, "find xpath=//Label[@text='***']");
  assertStringIncludes(text, 'text="••••"');
  assertNotMatch(text, /hunter2/);
});
