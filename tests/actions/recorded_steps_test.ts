// What is recorded for actions on a web page, shown with page sources on a mock.
import { assertEquals, assertMatch, assertNotMatch } from "../support/assert.ts";
import { elementReference, webDriverError } from "../support/mock.ts";
import { android, strip, widget } from "../support/screens.ts";
import { onMock } from "../support/tools.ts";

const RECT = { x: 0, y: 0, width: 100, height: 20 };
const BOX = 'mcp:box="0,0,100,20"';
const BELOW = 'mcp:box="0,100,100,20"';
const page = (body) =>
  `<html mcp:box="0,0,800,600" mcp:viewport="800,600"><body mcp:box="0,0,800,600">${body}</body></html>`;
const field = (value) => `<input id="city" ${BOX} mcp:value="${value}"></input>`;

/** The page shows `before`, and `after` once the element is clicked or typed into. */
async function startPage(before, after) {
  const tools = await onMock({ capabilities: { automationName: "Chromium", browserName: "chrome" } });
  const { mock } = tools;
  let body = before;
  mock.finds(RECT);
  mock.on("GET ~/context", "CHROMIUM");
  mock.on("POST ~/execute/sync", ({ body: { script } }) => script.includes("frame.parent") ? [] : page(body));
  mock.on("GET ~/element/*/shadow", elementReference("root"));
  for (const route of ["click", "value"]) mock.on(`POST ~/element/*/${route}`, () => void (body = after));
  return tools;
}

Deno.test("a typed value is checked before Enter is pressed", async () => {
  await using t = await startPage(field(""), field("Bern"));
  await t.ok("type_text", { target: "css=#city", text: "Bern", submit: true });
  assertMatch(await t.ok("get_steps", { syntax: "python" }), /get_property\("value"\) == "Bern"\)\n.*Keys\.ENTER/);
});

Deno.test("a list stops if a dialog keeps Enter from being pressed", async () => {
  await using t = await startPage(field(""), field("Bern"));
  t.mock.on(
    "GET ~/alert/text",
    () => t.mock.seen("POST ~/element/*/value").length ? "Sure?" : webDriverError(404, "no such alert"),
  );
  const reply = await t.fails("run_steps", { steps: ['type "css=#city" "Bern" submit', "accept_alert"] });
  assertMatch(reply, /Line 1 was interrupted/);
  assertEquals(t.mock.seen("POST ~/alert/*"), []);
});

Deno.test("a caller's locator is not kept if it names a generated class or a numbered container", async () => {
  const button = `<div id="overlay-3" ${BOX}><button id="pay" class="css-1x9f3k2 buy" ${BOX}>Pay</button></div>`;
  const cases = {
    "css=button.buy": "css=button.buy",
    "css=.css-1x9f3k2": "css=#pay",
    "css=#overlay-3 button": "css=#pay",
    "css=[id$=lay-3] button": "css=#pay",
  };
  for (const [target, printed] of Object.entries(cases)) {
    await using t = await startPage(button, `<h1 ${BOX}>Paid</h1>`);
    await t.ok("tap_element", { target });
    assertEquals(/^tap "(.*?)"/m.exec(await t.ok("get_steps"))[1], printed, target);
  }
});

Deno.test("a caller's locator is not kept if it finds a part of the control that does not take the tap", async () => {
  const source = (text) => android(widget("Button", { id: "pay" }, widget("TextView", { id: "caption", text })));
  await using t = await onMock({ source: source("Pay") });
  t.mock.finds(strip());
  t.mock.on("POST ~/element/*/click", () => void (t.mock.source = source("Paid")));
  await t.ok("tap_element", { target: "id=caption" });
  assertMatch(await t.ok("get_steps"), /^tap "id=com.demo:id\/pay"/m);
});

Deno.test("the code does not search a shadow root whose host is gone", async () => {
  const button = `<button id="close" ${BOX}>Close</button>`;
  const note = `<x-note id="note" ${BELOW} mcp:shadow="true"><template mcp:shadowroot="true">` +
    `<p id="words" ${BELOW}>Hello</p></template></x-note>`;
  await using t = await startPage(button + note, button);
  await t.ok("get_page_source");
  t.mock.on("POST ~/execute/sync", page(button));
  await t.ok("wait_for", { target: "Hello", state: "absent" });
  const code = await t.ok("get_steps", { syntax: "java" });
  assertMatch(code, /!driver\.findElements\(By\.cssSelector\("#note"\)\)/);
  assertNotMatch(code, /getShadowRoot/);
});

Deno.test("a locator that holds a text which turns out to be a password is not printed", async () => {
  const secret = `<input id="pin" type="password" ${BOX} mcp:value=""></input>`;
  await using t = await startPage(`<a href="#" ${BOX}>Use hunter2-secret</a>`, secret);
  await t.ok("tap_element", { target: "Use hunter2-secret" });
  await t.ok("type_text", { target: "css=#pin", text: "hunter2-secret" });
  for (const syntax of ["steps", "python"]) assertNotMatch(await t.ok("get_steps", { syntax }), /hunter2/);
});

const button = (classes = "") => `<button id="go" class="${classes}" ${BOX}>Go</button>`;
const counter = (value) => `<input id="count" ${BELOW} mcp:value="${value}"></input>`;
const segments = (first, second) =>
  `<div ${BOX}>${button(first)}<button id="stay" class="${second}" ${BELOW}>Stay</button></div>`;
const RESULTS = [
  [
    "a class that marks the chosen segment",
    segments("seg", "seg seg-active"),
    segments("seg seg-active", "seg"),
    /@id="go".* seg-active /,
  ],
  ["a stepper's new value", button() + counter(1), button() + counter(2), /"#count"\)\.get_property\("value"\) == "2"/],
  [
    "a message below the screen's edge",
    button(),
    `${button()}<p id="saved" mcp:box="0,900,100,20">Saved</p>`,
    /#saved/,
  ],
];

for (const [what, before, after, check] of RESULTS) {
  Deno.test(`a tap is checked by ${what}`, async () => {
    await using t = await startPage(before, after);
    await t.ok("tap_element", { target: "Go" });
    assertMatch((await t.ok("get_steps", { syntax: "python" })).split("\n").at(-2), check);
  });
}
