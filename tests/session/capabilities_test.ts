import { join } from "node:path";
import * as fc from "fast-check";
import { UserError } from "../../lib/core/errors.ts";
import { loadCapabilities, parseCapabilities } from "../../lib/session/connect/capabilities.ts";
import { assertEquals, assertNotMatch, assertRejects, assertThrows } from "../support/assert.ts";
import { runs } from "../support/fuzz.ts";
import { tempFolder } from "../support/folder.ts";
import { utf16 } from "../support/tools.ts";

const PLAIN = { "platformName": "Android", "deviceName": "Pixel é", "goog:x": { a: 1 } };
const EXPECTED = {
  "appium:newCommandTimeout": 1800,
  "platformName": "Android",
  "appium:deviceName": "Pixel é",
  "goog:x": { a: 1 },
};

async function load(content, { isLocal = true, ...config } = {}) {
  using folder = tempFolder({ "caps.json": content });
  const loaded = await loadCapabilities({ capsFile: join(folder.path, "caps.json"), ...config }, isLocal);
  return JSON.parse(JSON.stringify(loaded).replaceAll(JSON.stringify(join(folder.path, "x")).slice(1, -2), "FOLDER/"));
}

Deno.test("a capabilities file may have a BOM, UTF-16, comments or a wrapper", async () => {
  const json = JSON.stringify(PLAIN, null, 2);
  const forms = [
    `\ufeff${json.replaceAll("\n", "\r\n")}`,
    utf16(json),
    utf16(json, { bigEndian: true }),
    `// the lab's phone\n${json.replace(/\n}$/, ", /* more */\n}")}`,
    ...[
      { capabilities: PLAIN },
      { desiredCapabilities: PLAIN },
      { capabilities: { alwaysMatch: { platformName: "Android" }, firstMatch: [PLAIN] } },
      { capabilities: [PLAIN] },
      { $schema: "x", android: { capabilities: PLAIN }, ios: { platformName: "iOS" } },
    ].map((wrapped) => JSON.stringify(wrapped)),
  ];
  for (const form of forms) assertEquals(await load(form), EXPECTED);
});

Deno.test("a capabilities file in UTF-16 with no BOM is refused for its encoding", async () => {
  await assertRejects(() => load(utf16(JSON.stringify(PLAIN), { bom: false })), UserError, "UTF-8");
});

Deno.test("an entry is chosen ignoring case, and the environment variable overrides the file", async () => {
  const both = JSON.stringify({ android: PLAIN, Phone: { platformName: "iOS" } });
  for (const platform of ["PHONE", "ios"]) assertEquals((await load(both, { platform })).platformName, "iOS");
  await assertRejects(() => load(both, { platform: "tv" }), UserError, "no entry named tv");
  assertEquals(await load(both, { capsJson: '{"platformName": "Windows", "newCommandTimeout": 5}' }), {
    "platformName": "Windows",
    "appium:newCommandTimeout": 5,
  });
});

Deno.test("shared settings are skipped, firstMatch is searched, and platformVersion keeps its digits", async () => {
  assertEquals(await load(JSON.stringify({ common: { noReset: true }, android: PLAIN })), EXPECTED);
  const request = JSON.stringify({ firstMatch: [PLAIN, { platformName: "iOS" }] });
  assertEquals((await load(request, { platform: "ios" })).platformName, "iOS");
  assertEquals((await load('{"platformName": "iOS", "platformVersion": 17.10}'))["appium:platformVersion"], "17.10");
});

Deno.test("a relative app path is resolved from the file's folder only if the server is local", async () => {
  const app = async (path, isLocal) => (await load(JSON.stringify({ ...PLAIN, app: path }), { isLocal }))["appium:app"];
  assertEquals([await app("./a.apk", true), await app("./a.apk", false), await app("Root", true)], [
    "FOLDER/a.apk",
    "./a.apk",
    "Root",
  ]);
});

Deno.test("a broken file is named with its line and column, and its content is not shown", async () => {
  const error = await assertRejects(
    () => load('{\n  "accessKey": "CANARY"\n  "b": 1\n}'),
    UserError,
    "caps.json is not valid JSON at line 3, column 3",
  );
  assertNotMatch(JSON.stringify(error.problem), /CANARY/);
  await assertRejects(() => load('{"app": "C:\\Users\\me"}'), UserError, "write each backslash");
  await assertRejects(() => load("{“platformName”: 1}"), UserError, "straight double quotes");
  await assertRejects(() => load('{"platformName": {"toString": 1}}'), UserError, "has no platformName");
  await assertRejects(() => load(" "), UserError, "is empty");
  await assertRejects(() => load('{"deviceName": "x"}'), UserError, "has no platformName");
  await assertRejects(
    () => load(Uint8Array.from(JSON.stringify(PLAIN), (c) => c.charCodeAt(0))),
    UserError,
    "encoding",
  );
  await assertRejects(() => load("[".repeat(500_000)), UserError, "nested deeper");
});

Deno.test("a Windows path whose backslashes happen to be valid escapes is refused, not garbled", () => {
  assertThrows(
    () => parseCapabilities('{"platformName": "Windows", "app": "C:\\temp\\new.exe"}', "X"),
    UserError,
    "backslash",
  );
});

Deno.test("any text gives capabilities or a clear error", async () => {
  const keys = fc.constantFrom(
    "capabilities",
    "alwaysMatch",
    "firstMatch",
    "platformName",
    "app",
    "appium:options",
    "__proto__",
    "toString",
    "a",
  );
  const texts = fc.oneof(
    fc.string(),
    fc.json(),
    fc.anything({ key: keys }).map((value) => String(JSON.stringify(value))),
  );
  await fc.assert(
    fc.property(texts, fc.option(keys, { nil: undefined }), (text, platform) => {
      try {
        return "appium:newCommandTimeout" in parseCapabilities(text, "X", { platform, folder: "/x" });
      } catch (error) {
        return error instanceof UserError;
      }
    }),
    runs(2000),
  );
});

Deno.test("a key with a stray space or in another case is understood, unless that gives it two values", async () => {
  const misspelled = { "platformName ": "Android", "appium: DeviceName\u00a0": "Pixel é", " goog:x": { a: 1 } };
  for (const form of [misspelled, { "capabilities ": misspelled }, { phone: misspelled }]) {
    assertEquals(await load(JSON.stringify(form)), EXPECTED);
  }
  const nested = await load(
    JSON.stringify({ platformname: "iOS", "appium:options": { " udid": "a" }, env: { "APP ": "1" } }),
  );
  assertEquals([nested["appium:options"], nested["appium:env"]], [{ udid: "a" }, { "APP ": "1" }]);
  await assertRejects(
    () => load('{"platformName": "iOS", "platformName ": "Android"}'),
    UserError,
    "platformName two values",
  );
});
