// `execute` and `set_setting`, which work only on a session that we created.
import { resolveConfig } from "../../lib/cli/options.ts";
import { assert, assertEquals, assertMatch, assertNotMatch, assertThrows } from "../support/assert.ts";
import { webDriverError } from "../support/mock.ts";
import { android, strip, widget } from "../support/screens.ts";
import { onMock } from "../support/tools.ts";

const PASSWORD = 'hun"ter2-secret';
const ALLOW = { "allow-execute": "true" };

async function onOwnSession(flags = ALLOW) {
  const capabilities = { platformName: "Android", "appium:automationName": "UiAutomator2" };
  const source = android(widget("EditText", { id: "pin", password: true }));
  const t = await onMock({ connect: false, source, flags, env: { MCP_APPIUM_CAPS: JSON.stringify(capabilities) } });
  t.mock.sessions.length = 0;
  await t.ok("connect_to_session", { create: true });
  return t;
}

const scriptsSent = ({ mock }) => mock.seen("POST ~/execute/sync").map(({ body }) => body);

Deno.test("execute exists only with --allow-execute, and not with --read-only", async () => {
  await using plain = await onMock();
  assertMatch(await plain.fails("execute", { script: "mobile: x" }), /^There is no tool execute/);
  await using readOnly = await onMock({ flags: { ...ALLOW, "read-only": "true" } });
  assertMatch(await readOnly.fails("execute", { script: "mobile: x" }), /^There is no tool execute in read-only/);
  const configWith = (value) => resolveConfig({}, (name) => name === "MCP_APPIUM_ALLOW_EXECUTE" ? value : undefined);
  assertEquals(["1", "false", "", undefined].map((value) => configWith(value).allowExecute), [
    true,
    false,
    false,
    false,
  ]);
  assertThrows(() => configWith("sure"));
});

Deno.test("a borrowed session is sent no script and no setting", async () => {
  await using t = await onMock({
    flags: ALLOW,
    routes: { "POST ~/execute/sync": null, "POST ~/appium/settings": null },
  });
  assertMatch(await t.fails("execute", { script: "mobile: getDeviceTime" }), /^Not sent: this session is borrowed/);
  const setting = { action: "set_setting", value: "enforceXPath1=true" };
  assertMatch(await t.fails("control_device", setting), /^Not sent: this session is borrowed/);
  assertMatch((await t.call("run_steps", { steps: ['set_setting "enforceXPath1=true"'] })).text, /is borrowed/);
  assertMatch(await t.fails("run_steps", { steps: ['execute "mobile: getDeviceTime"'] }), /[Ll]ine 1/);
  assertEquals(t.mock.requests.filter(({ method }) => method === "POST"), []);
});

Deno.test("execute sends its arguments once, and reports the result and the effect", async () => {
  await using t = await onOwnSession();
  t.mock.on("POST ~/execute/sync", ({ body }) => {
    t.mock.source = android(widget("Button", { text: "Installed" }));
    return { count: body.args.length };
  });
  const script = "mobile: installApp";
  assertMatch(
    await t.ok("execute", { script, args: '{"appPath": "/a.apk"}' }),
    /^Sent execute "mobile: installApp"\nReturned: {"count":1}\nEffect: changed\n[^]*"Installed"/,
  );
  for (const args of ['[1, "two"]', { a: true }, undefined]) await t.ok("execute", { script, args });
  assertMatch(await t.fails("execute", { script, args: "{appPath: 1}" }), /^args is not valid JSON/);
  assertEquals(scriptsSent(t).map(({ args }) => args), [[{ appPath: "/a.apk" }], [1, "two"], [{ a: true }], []]);
});

Deno.test("execute works on a screen that cannot be read, and passes on the driver's error", async () => {
  await using t = await onOwnSession();
  t.mock.on("GET ~/source", webDriverError(500, "unknown error", "No root"));
  t.mock.on("POST ~/execute/sync", true);
  assertMatch(await t.ok("execute", { script: "mobile: unlock" }), /Returned: true\nEffect: unknown/);
  t.mock.on("POST ~/execute/sync", webDriverError(405, "unknown method", "Unsupported execute method"));
  assertMatch(await t.fails("execute", { script: "mobile: nope" }), /^Failed to execute "mobile: nope"[^]*Unsupported/);
});

Deno.test("a long result is cut, and the reply says so first", async () => {
  for (const [flags, most] of [[ALLOW, 8500], [{ ...ALLOW, "max-chars": "2000" }, 2000]]) {
    await using t = await onOwnSession(flags);
    t.mock.on("POST ~/execute/sync", "A".repeat(2_000_000));
    const reply = await t.ok("execute", { script: "mobile: stopMediaProjectionRecording" });
    assertMatch(reply, /^Cut: the result has 2,?000,?002 characters[^]*Effect: unchanged/);
    assert(reply.length < most, `${reply.length} characters`);
  }
});

Deno.test("passwords are masked in a script's result, its error and its step", async () => {
  await using t = await onOwnSession();
  t.mock.finds(strip());
  await t.ok("type_text", { target: "pin", text: PASSWORD });
  const result = { said: `It is ${PASSWORD}.`, clip: btoa(PASSWORD), [PASSWORD]: 1, authToken: "t0ken", kept: "Ada" };
  t.mock.on("POST ~/execute/sync", result);
  const replies = [
    await t.ok("execute", { script: "mobile: type", args: JSON.stringify({ text: PASSWORD }) }),
    await t.ok("execute", { script: `login('${PASSWORD}')` }),
    await t.ok("execute", { script: "mobile: unlock", args: '{"password": "0ther-one"}' }),
  ];
  assertMatch(replies[0], /"kept":"Ada"/);
  assertEquals(t.mock.seen("POST ~/execute/sync").map(({ headers }) => headers["x-appium-is-sensitive"]), [
    "true",
    "true",
    "true",
  ]);
  t.mock.on("POST ~/execute/sync", webDriverError(500, "unknown error", "Wrong value n3w-value"));
  replies.push(await t.fails("execute", { script: "mobile: unlock", args: '{"passcode": "n3w-value"}' }));
  replies.push(await t.ok("get_steps"), await t.ok("get_steps", { syntax: "python" }));
  assertNotMatch(replies.join("\n"), new RegExp(`ter2|t0ken|0ther|n3w|${btoa(PASSWORD).slice(0, 12)}`));
});

Deno.test("set_setting reads the value as JSON or as text, and warns if the driver may have ignored it", async () => {
  await using t = await onOwnSession();
  const settings = { waitForIdleTimeout: 1000 };
  t.mock.on("GET ~/appium/settings", () => ({ ...settings, snapshotMaxDepth: 70 }));
  t.mock.on("POST ~/appium/settings", ({ body }) => void Object.assign(settings, body.settings));
  const set = (value) => t.ok("control_device", { action: "set_setting", value });
  assertNotMatch(await set("wait_for_idle_timeout = 50") + await set("enforceXPath1=True"), /Warning/);
  assertMatch(await set("colour=a,b"), /Warning: the driver did not list a setting of this name/);
  assertEquals(settings, { waitForIdleTimeout: 50, enforceXPath1: true, colour: "a,b" });
  assertMatch(await set("snapshotMaxDepth=900"), /Warning: the driver now reports snapshotMaxDepth=70/);
  assertMatch(await t.fails("control_device", { action: "set_setting", value: "enforceXPath1" }), /pass name=value/);
});
