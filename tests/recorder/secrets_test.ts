import { redactSecrets } from "../../lib/core/redact.ts";
import { findSecretsByShape, findTokensInPath, namesSecret } from "../../lib/core/secret_shapes.ts";
import { decodePng } from "../../lib/image/png.ts";
import { canvas, png } from "../image/images.ts";
import { runCli } from "../support/mcp.ts";
import { android, widget } from "../support/screens.ts";
import { APP, filesIn, inSession, startFolder, textFilesIn } from "./on_disk.ts";
import { button, id, label, read, seek, simulateApp, tap } from "./screens.ts";
import { assert, assertEquals, assertNotMatch, assertStringIncludes } from "../support/assert.ts";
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
      await failing(session.click("id", "ok"));
      await session.quit();
      const click = await rig.explained(0);
      const typing = await rig.explained(1);
      assertStringIncludes(click, "<input value=***> is covered");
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

Deno.test("a field for a secret is known by its name", () => {
  const secret =
    "card_number cardNumber cc-num ssn sms_code verificationCode code otp1 etPIN new_password CVV 2fa apiKey";
  const plain = "passenger compass spinner zip_code postcode promoCode barcode search card_title shipping name panel";
  assertEquals(secret.split(" ").filter((name) => !namesSecret(name)), []);
  assertEquals(plain.split(" ").filter(namesSecret), []);
});

Deno.test("a secret is known by its shape, and an order number or a time is not one", () => {
  const text = "Card 4111 1111 1111 1111, Amex 378282246310005, SSN 078-05-1120. Your code is 482913.";
  assertEquals(findSecretsByShape(text), ["4111 1111 1111 1111", "378282246310005", "078-05-1120", "482913"]);
  assertEquals(findSecretsByShape("Order 4111111111111112 at 1767085200006, error code: 5001, 555-123-4567"), []);
  assertEquals(findTokensInPath("/v0/9f8a7b6c5d4e3f2a1b0c9d8e/reset/abc123/key/hunter/x"), [
    "9f8a7b6c5d4e3f2a1b0c9d8e",
    "abc123",
    "hunter",
  ]);
  assertEquals(findTokensInPath("/session/9f8a7b6c5d4e3f2a1b0c9d8e/builds/app-release-1.2.3.apk/reset/password"), []);
});

Deno.test("a labelled secret is hidden however the message writes it", () => {
  const messages = {
    "pwd=hunter accessKey=abc access_key: abc": "pwd=*** accessKey=*** access_key: ***",
    "pin=4455 cvv: '321' smsCode=482 913": "pin=*** cvv: '***' smsCode=***",
    "assert password == 'hunter'": "assert password == ***",
    '{:password => "hunter", "token":  "abc"}': '{:password => ***, "token":  ***}',
    "<userPassword>hunter</userPassword>": "<userPassword>***</userPassword>",
    "login --password hunter --verbose": "login --password *** --verbose",
    "Authorization: Token abcdefgh, bearer abcdefg1": "Authorization: Token ***, bearer ***",
    "482913 is your Shop verification code": "*** is your Shop verification code",
  };
  assertEquals(Object.keys(messages).map(redactSecrets), Object.values(messages));
  const harmless = [
    "pin: not found, spin=1000",
    "the bearer certificate",
    "--password --verbose",
    "2024 is your promo code",
  ];
  assertEquals(harmless.map(redactSecrets), harmless);
});

const field = (name, text, more = {}) => widget("EditText", { id: name, text, y: 200, ...more });

/** Plays a test that ends on the screen `after`, and returns everything that was stored or would be printed. */
async function storedBy(before, typing, after, capabilities = APP) {
  using folder = startFolder();
  // The second run has a baseline, so it captures nothing before it types.
  for (const fails of [false, true]) {
    await folder.run(async (rig) => {
      simulateApp(rig, before);
      for (const route of ["url", "appium/device/press_keycode"]) rig.mock.on(`POST ~/${route}`, null);
      await inSession(rig, async (session) => {
        await typing(session);
        rig.mock.source = after;
        await read(session, "echo");
        if (fails) await seek(session, "gone");
      }, capabilities);
    });
  }
  return [...textFilesIn(folder.path), ...filesIn(folder.path), JSON.stringify(await folder.report())].join("\n");
}

Deno.test("a secret is masked everywhere, whether its field or its shape gives it away", async () => {
  const cases = [
    ["card_number", {}, "1234567812345678", "1234 5678 1234 5678"],
    ["ssn", {}, "078051120", "078-05-1120"],
    ["sms_code", {}, "482913", "482 913"],
    ["first", { hint: "Verification code" }, "482913", "482913"],
    ["first", {}, "4111111111111111", "4111-1111-1111-1111"],
  ];
  for (const [name, more, typed, shown] of cases) {
    const after = android(field(name, shown, more), label("echo", `Sent ${shown}!`, 400));
    const text = await storedBy(
      android(field(name, "", more)),
      (session) => session.type("id", id(name), typed),
      after,
    );
    assertEquals([name, text.includes(typed), text.includes(shown), text.includes("Sent ••••!")], [
      name,
      false,
      false,
      true,
    ]);
  }
});

Deno.test("a field's caption says that it is for a secret, and a heading that mentions one does not", async () => {
  const after = android(label("echo", "Sent 918273", 400));
  for (
    const [caption, isSecret] of [["Verification code", true], ["Forgot your password?", false], ["Zip code", false]]
  ) {
    const before = android(label("caption", caption, 100), field("first", ""));
    const text = await storedBy(before, (session) => session.type("id", id("first"), "918273"), after);
    assertEquals([caption, !text.includes("918273")], [caption, isSecret]);
  }
});

Deno.test("a credential that the app shows is masked on the screen and in what the test read", async () => {
  const screen = android(label("echo", "https://shop.test/in?token=k3yOfLink, Bearer k3yOfHeader", 400));
  assertNotMatch(await storedBy(screen, () => {}, screen), /k3y/);
  const links = "https://shop.test/reset-password/9f8a7b6c5d4e3f2a https://shop.test/item/1a2b3c4d5e6f7a8b";
  assertEquals(findSecretsByShape(links), ["9f8a7b6c5d4e3f2a"]);
});

Deno.test("a secret in the name that a test gives to a device cloud is masked, and a plain word is not", async () => {
  const screen = android(field("password", ""), label("echo", "Welcome", 400));
  const naming = async (session) => {
    for (const password of ["hunter2!", "wrong"]) await session.type("id", id("password"), password);
    await session.execute("lambda-name=wrong login with hunter2!");
  };
  const text = await storedBy(screen, naming, screen, { ...APP, "se:name": "login[password=letmein]" });
  assertStringIncludes(text, "wrong login with ***");
  assertNotMatch(text, /hunter2|letmein/);
});

Deno.test("a secret that is typed key by key is masked as a whole, and its first letters are not", async () => {
  const boxes = [..."482913"].map((_, i) => `otp_${i}`);
  const eachKey = (send) => async (session) => {
    await tap(session, "password");
    for (const [i, key] of [..."482913"].entries()) await send(session, key, i);
  };
  const ways = {
    "send keys": eachKey((session, key) => session.type("id", id("password"), key)),
    actions: eachKey((session, key) => session.post("/actions", keys(key))),
    "key codes": eachKey((session, key) => session.execute("mobile: pressKey", { keycode: 7 + Number(key) })),
    "a box for each digit": eachKey((session, key, i) => session.type("id", id(boxes[i]), key)),
  };
  for (const [way, typing] of Object.entries(ways)) {
    const before = android(field("password", ""), ...boxes.map((name) => field(name, "")));
    const text = await storedBy(before, typing, android(label("echo", "Wrong: 482913. Order 4829", 400)));
    assertEquals([way, text.includes("482913"), text.includes("Order 4829")], [way, false, true]);
  }
});

Deno.test("other typed text is masked in its field, and stays readable elsewhere", async () => {
  const after = android(field("echo", "Ada Lovelace"), label("greeting", "Hello, Ada", 400), field("city", "Leeds"));
  const text = await storedBy(
    android(field("echo", "")),
    (session) => session.type("id", id("echo"), "Ada Lovelace"),
    after,
  );
  assertEquals(["Lovelace", "Hello, Ada", "Leeds"].map((part) => text.includes(part)), [false, true, true]);
});

Deno.test("a key in the path of a link or of the app is masked", async () => {
  const key = "9f8a7b6c5d4e3f2a1b0c9d8e";
  const screen = android(label("echo", "Welcome", 400));
  const opening = (session) => session.post("/url", { url: `shop://account/reset/${key}` });
  const text = await storedBy(screen, opening, screen, {
    ...CAPABILITIES,
    "appium:app": `https://files.test/${key}/shop.apk`,
  });
  assertStringIncludes(text, "open shop://account/reset/***");
  assertNotMatch(text, new RegExp(key));
});

Deno.test("a key in the server's path is sent, and is in no message", async () => {
  const key = "9f8a7b6c5d4e3f2a1b0c9d8e";
  await using rig = startRig({ basePath: `/v0/${key}/wd/hub` });
  const { stdout, stderr } = await runCli(["doctor", "--url", rig.mock.url]);
  assert(rig.mock.requests.length > 0);
  assertStringIncludes(stdout, "/v0/***/wd/hub");
  assertNotMatch(stdout + stderr, new RegExp(key));
});

/** Types a password, shows `after`, and returns the record of the last screen. The screenshot is all white. */
async function captureAfterTyping(after, size = [540, 1200]) {
  await using rig = startRig();
  simulateApp(rig, android(field("password", "")));
  rig.mock.on("GET ~/screenshot", png(canvas(...size, [255, 255, 255])).toBase64());
  await inSession(rig, async (session) => {
    await session.type("id", id("password"), "hunter2!");
    rig.mock.source = after;
  });
  return rig.recorded()[0];
}

Deno.test("a revealed password is painted over in the screenshot, and nothing else is", async () => {
  const after = android(
    field("password", "hunter2!"),
    label("echo", "You typed hunter2!", 600),
    button("ok", "OK", 1000),
  );
  using picture = await decodePng(await (await captureAfterTyping(after)).screenshot());
  const isPainted = (y) => picture.pixels[y / 2 * picture.width + 100] !== 0xffffffff;
  assertEquals([240, 640, 1040].map(isPainted), [true, true, false]);
});

Deno.test("a screenshot is left out when the secret on it cannot be painted over", async () => {
  const toast = android(`<android.widget.Toast class="android.widget.Toast" text="Wrong: hunter2!"/>`);
  for (
    const recorded of [
      await captureAfterTyping(toast),
      await captureAfterTyping(android(field("password", "hunter2!")), [1200, 540]),
    ]
  ) {
    assertEquals([await recorded.screenshot(), recorded.problem.code], [undefined, "screenshot_withheld"]);
  }
  const hidden = await captureAfterTyping(android(field("password", "••••••••", { password: true })), [1200, 540]);
  assertEquals(hidden.problem, undefined);
});
