import { Passwords } from "../../lib/core/passwords.ts";
import { renderTree } from "../../lib/report/text/screen/tree.ts";
import { parseScreen } from "../../lib/screen/parse.ts";
import { rawSource } from "../../lib/screen/raw.ts";
import { failing, startRig } from "../recorder/support.ts";
import { assertEquals, assertMatch, assertNotMatch } from "../support/assert.ts";
import { webDriverError } from "../support/mock.ts";
import { android, strip, treeOf, viewOf, widget, xml } from "../support/screens.ts";
import { onMock, startTools } from "../support/tools.ts";

const PASSWORD = "Canary&41 x";
const field = (attrs) => widget("EditText", { id: "pw", ...attrs });

const LEAKS = {
  "revealed": android(field({ text: PASSWORD })),
  "cut short": android(field({ text: PASSWORD.slice(0, 6) })),
  "cut short and described": android(field({ text: PASSWORD.slice(0, 6), desc: `Password, ${PASSWORD.slice(0, 6)}` })),
  "in a description": android(field({ text: "•••", password: true, desc: `Password, ${PASSWORD}` })),
  "in an attribute that the tree leaves out": android(field({ "tooltip-text": PASSWORD })),
  "in a label": android(field(), widget("Button", { text: `Copy ${PASSWORD}` })),
  "in a shortened label": android(field(), widget("Button", { text: `Copy ${PASSWORD.slice(0, 8)}…` })),
  "in a page": `<html><body><input id="pw"><p>It is <b>${
    PASSWORD.replace("&", "&amp;")
  }</b>, or Canary&amp;41 x.</p></body></html>`,
};

async function everyToolReply(tools) {
  const calls = [
    ["get_page_source", { include_hidden: true }],
    ["get_page_source", { format: "raw" }],
    ["suggest_locators", {}],
    ["suggest_locators", { target: "pw" }],
    ["get_element_info", { target: "pw" }],
    ["check_locators", { locators: ["~Password", "~Copy", '//*[@tooltip-text="anary&41 x"]'] }],
  ];
  let text = "";
  for (const [name, args] of calls) text += await tools.ok(name, args);
  return text;
}

async function typed(password, source = android(field({ password: true }))) {
  const t = await onMock({ source });
  t.mock.finds(strip());
  await t.ok("type_text", { target: "pw", text: password });
  return t;
}

Deno.test("a password that we typed stays masked in every tool's reply, after attaching again", async () => {
  await using t = await typed(PASSWORD);
  for (const [how, source] of Object.entries(LEAKS)) {
    t.mock.source = source;
    await t.ok("close_session");
    await t.ok("connect_to_session");
    assertNotMatch(`${how}: ${await everyToolReply(t)}`, /Canary/);
  }
});

Deno.test("a password is masked in an alert, a driver's error and a read-back", async () => {
  await using t = await typed(PASSWORD);
  t.mock.on("GET ~/alert/text", `${PASSWORD} is too weak`);
  assertMatch(await t.ok("find_elements", { target: "Zeppelin" }), /"•••• is too weak"/);
  t.mock.on("GET ~/alert/text", webDriverError(404, "no such alert"));
  t.mock.source = android(field());
  t.mock.on("POST ~/element/*/value", ({ body }) => void (t.mock.source = android(field({ text: body.text }))));
  assertNotMatch(await t.ok("type_text", { target: "pw", text: PASSWORD }), /Canary/);
  t.mock.on("GET ~/source", webDriverError(500, "unknown error", `Cannot write ${PASSWORD}`));
  assertMatch(await t.fails("get_page_source"), /Cannot write \*\*\*/);
});

Deno.test("a password typed through the recorder is masked on the recorded screen, and on the live one", async () => {
  const passwords = new Passwords();
  await using rig = startRig({ options: { passwords } });
  await using tools = startTools({ flags: { url: rig.mock.url }, recorder: rig.recorder, passwords });
  rig.present.add("password");
  const session = await rig.open();
  await session.type("id", "password", PASSWORD);
  rig.mock.source = LEAKS["cut short and described"];
  await failing(session.find("id", "pww"));
  await session.quit();
  assertNotMatch(await tools.ok("get_test_failures", { index: 1 }) + await everyToolReply(tools), /Canary/);
  await tools.ok("connect_to_session");
  assertNotMatch(await everyToolReply(tools), /Canary/);
});

Deno.test("a password field's content is masked in its own description, even if we did not see it typed", async () => {
  await using t = await onMock({ source: android(field({ text: "Canary", password: true, desc: "PIN: Canary" })) });
  assertNotMatch(await everyToolReply(t), /Canary/);
});

Deno.test("the app's own words, a user name and geometry are not masked for looking like a password", async () => {
  const login = (user) =>
    android(
      widget("EditText", { id: "user", text: user }),
      field({ password: true, desc: "password" }),
      widget("Button", { id: "password", text: "Reset password", y: 1234 }),
    );
  for (const password of ["password", "admin123", "1234"]) {
    await using t = await typed(password, login(""));
    t.mock.on("POST ~/element/*/value", ({ body }) => void (t.mock.source = login(body.text)));
    assertMatch(await t.ok("type_text", { target: "id=user", text: "admin" }), /Read back: "admin"/);
    assertEquals(await t.ok("get_page_source", { format: "raw" }), login("admin"));
  }
});

function passwordsOf(...texts) {
  const passwords = new Passwords();
  for (const text of texts) passwords.add(text);
  return passwords;
}

Deno.test("a field that reveals a typed password is still treated as a password field", () => {
  const view = viewOf(LEAKS.revealed, { passwords: passwordsOf(PASSWORD) });
  assertEquals(renderTree(view).lines, ['e1 EditText text="••••" id=pw password']);
});

Deno.test("the raw source of a web page masks a password in a field's live value and in a link's text", () => {
  const source = xml(
    "html",
    { "mcp:viewport": "800,600" },
    xml("input", { "type": "text", "mcp:value": PASSWORD }),
    xml("a", { "href": "/", "mcp:text": `Copy ${PASSWORD}` }),
  );
  const raw = rawSource(parseScreen(source, { passwords: passwordsOf(PASSWORD) }));
  assertMatch(raw, /mcp:value="••••".*mcp:text="Copy ••••"/);
});

Deno.test("a text input whose autocomplete asks for a password is masked", () => {
  for (const autocomplete of ["current-password", "new-password"]) {
    const source = `<html><body><input type="text" autocomplete="${autocomplete}" value="Canary"></body></html>`;
    assertEquals(treeOf(source), ['e1 input value="••••" password']);
  }
});

Deno.test("a distinctive password is masked inside a word or a path, and a plain word only where it stands alone", () => {
  const passwords = passwordsOf("Canary41", "admin");
  assertEquals(passwords.mask("/reset/Canary41x"), "/reset/••••x");
  assertEquals(passwords.mask("administrator admin"), "administrator ••••");
});

Deno.test("a password that contains an earlier one is masked whole", () => {
  assertEquals(passwordsOf("Canary41", "Canary41-new").mask("Use Canary41-new"), "Use ••••");
});
