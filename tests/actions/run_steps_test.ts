// Lists of steps: running them, and printing a flow so that it can be run again.
import * as fc from "fast-check";
import { assert, assertEquals, assertMatch, assertNotMatch } from "../support/assert.ts";
import { runs } from "../support/fuzz.ts";
import { webDriverError } from "../support/mock.ts";
import { refIn } from "../support/tools.ts";
import { FIELDS, startFormApp } from "./form_app.ts";

const VALUES = ["Ada", "Lovelace", "ada@shop.example", "12 St James's Square", "London", "020 7946 0000"];

/** The lines of a get_steps reply, without its first line and its last. */
const listSteps = async (app, args) => (await app.ok("get_steps", args)).split("\n").slice(1, -1);
const textsOf = ({ controls }) => Object.keys(FIELDS).map((id) => controls[id].text);

Deno.test("one call fills six fields, with at most a third of the reply of six calls", async () => {
  await using app = await startFormApp();
  const labels = Object.values(FIELDS);
  let separate = 0;
  for (const [i, target] of labels.entries()) {
    separate += (await app.ok("type_text", { target, text: VALUES[i] })).length;
  }
  app.restart();
  const reply = await app.ok("run_steps", { steps: labels.map((label, i) => `type "${label}" "${VALUES[i]}"`) });
  assertEquals(textsOf(app), VALUES);
  assert(reply.length <= separate / 3, `${reply.length} against ${separate} characters:\n${reply}`);
});

Deno.test("nothing is sent if any line cannot be read, and the refusal gives the numbers but not the lines", async () => {
  await using app = await startFormApp();
  const before = app.mock.requests.length;
  const steps = [
    'tap "Save"',
    "# next",
    'type "PIN" hunter2',
    'tap "Save" at "2,2"',
    "open_url",
    'type "PIN" $SECRET_1',
  ];
  const reply = await app.fails("run_steps", { steps });
  assertEquals(reply.match(/^Line \d+/gm), ["Line 3", "Line 4", "Line 5", "Line 6"]);
  assertNotMatch(reply, /hunter2/);
  assertMatch(await app.fails("run_steps", { steps: Array(201).fill("back") }), /limit is 200/);
  assertMatch(await app.fails("run_steps", { steps: ["# only a comment"] }), /no step/);
  assertEquals(app.mock.requests.length, before);
});

Deno.test("nothing is sent if a later step's locator has a syntax error", async () => {
  await using app = await startFormApp();
  const steps = ['tap "Save"', 'wait "id=not_here_yet"', 'tap "Total=5"', 'scroll until "xpath=//*["'];
  assertEquals((await app.fails("run_steps", { steps })).match(/^Line \d+/gm), ["Line 4"]);
  assertEquals(app.actions, []);
});

const STOPS = [
  ["has no effect", 'tap "Help"', /Line 2 had no effect/, ["click dead"]],
  ["finds nothing", 'tap "Delete"', /Line 2 failed/, []],
  ["finds several elements", 'tap "class_name=android.widget.Button"', /Line 2 failed/, []],
  ["times out", 'wait "Thank you" timeout 1', /Line 2 failed/, []],
  ["leaves another value", 'type "Phone" "5551234"', /Line 2 left another value/, ["clear phone", "value phone"]],
  ["does not show the expected value", 'type "Phone" "55" shows "(55)"', /another value/, [
    "clear phone",
    "value phone",
  ]],
];

for (const [what, line, pattern, sent] of STOPS) {
  Deno.test(`a list stops at a step that ${what}`, async () => {
    await using app = await startFormApp();
    app.format = (text) => text.slice(0, 3);
    const reply = await app.fails("run_steps", { steps: ['tap "Send me news"', line, 'tap "Save"'] });
    assertMatch(reply, /^1 of 3 steps passed/);
    assertMatch(reply, pattern);
    assertEquals(app.actions.filter((action) => action !== "click phone"), ["click news", ...sent]);
  });
}

Deno.test("a step whose request fails is not sent again, and the list stops", async () => {
  await using app = await startFormApp();
  app.onAction = () => webDriverError(500, "unknown error", "socket hang up");
  assertMatch(await app.fails("run_steps", { steps: ['tap "Send me news"', 'tap "Save"'] }), /Effect: unknown/);
  assertEquals(app.actions, ["click news"]);
});

Deno.test("a list stops when the screen cannot be read after a step", async () => {
  await using app = await startFormApp();
  app.onAction = () => {
    const recover = app.mock.on("GET ~/source", () => (recover(), webDriverError(500, "unknown error")));
  };
  assertMatch(await app.fails("run_steps", { steps: ['tap "Send me news"', 'tap "Save"'] }), /effect is unknown/);
  assertEquals(app.actions, ["click news"]);
});

Deno.test("a list stops when the app crashes, so that no step lands on the system's dialog", async () => {
  await using app = await startFormApp();
  app.onAction = () => {
    app.controls.crash = { "type": "Button", "text": "Close app", "resource-id": "android:id/aerr_close" };
  };
  assertMatch(await app.fails("run_steps", { steps: ['tap "Send me news"', 'tap "Save"'] }), /a crash or a freeze/);
  assertEquals(app.actions, ["click news"]);
});

Deno.test("a list goes on after a step that needs no change", async () => {
  await using app = await startFormApp();
  Object.assign(app.controls.city, { text: "Bern", focused: true });
  const steps = ['type "id=city" "Bern"', 'scroll until "Save"', 'tap "Help" unchanged_ok', 'tap "Save"'];
  assertMatch(await app.ok("run_steps", { steps }), /^4 steps passed/);
  assertMatch((await listSteps(app))[0], /^type "id=city" "Bern"/);
});

Deno.test("a list stops before a step that the call has no time for, and names the line to go on from", async () => {
  await using app = await startFormApp();
  app.onAction = () => app.clock.advance(5000);
  const steps = Array(12).fill('tap "Send me news"');
  const line = Number(/lines from (\d+) on/.exec(await app.ok("run_steps", { steps }))[1]);
  assertEquals(app.actions.length, line - 1);
  await app.ok("run_steps", { steps: steps.slice(line - 1) });
  assertEquals(app.actions.length, 12);
});

Deno.test("a wait that the call's time cuts short is still to do, and has not failed", async () => {
  await using app = await startFormApp();
  const steps = [...Array(8).fill('tap "Help" unchanged_ok'), 'wait "Thank you" timeout 40'];
  assertMatch(await app.ok("run_steps", { steps }), /Line 9 is still to do/);
});

Deno.test("no step is sent after the call is cancelled", async () => {
  await using app = await startFormApp();
  const cancel = new AbortController();
  app.onAction = () => cancel.abort();
  const { text } = await app.call("run_steps", { steps: ['tap "Send me news"', 'tap "Save"'] }, cancel.signal);
  assertMatch(text, /cancelled/);
  assertEquals(app.actions, ["click news"]);
});

Deno.test("a long list keeps its stop inside the cap on replies", async () => {
  await using app = await startFormApp({ flags: { "max-chars": "2000" } });
  const reply = await app.fails("run_steps", { steps: [...Array(80).fill('wait "Save"'), 'tap "Help"'] });
  assert(reply.length <= 2000);
  assertMatch(reply, /^80 of 81 steps passed[^]*\n81\. Tapped [^]*Effect: unchanged/);
});

Deno.test("a list needs a session that was connected to, and read-only mode has no such tool", async () => {
  await using reading = await startFormApp({ connect: false });
  await reading.ok("get_page_source");
  assertMatch(await reading.fails("run_steps", { steps: ['wait "Save"', 'tap "Save"'] }), /connect_to_session/);
  await using readOnly = await startFormApp({ flags: { "read-only": "true" } });
  assertMatch(await readOnly.fails("run_steps", { steps: ['tap "Save"'] }), /no tool run_steps in read-only mode/);
  assertEquals([reading.actions, readOnly.actions], [[], []]);
});

Deno.test("printed steps replay with their password, and fail when a toggle does not hold", async () => {
  await using app = await startFormApp();
  const tree = await app.ok("get_page_source");
  app.format = (text) => text === "555" ? "(555)" : text;
  await app.ok("type_text", { target: refIn(tree, /Phone/), text: "555" });
  await app.ok("type_text", { target: "PIN", text: "hunter2-secret" });
  await app.ok("tap_element", { target: refIn(tree, /news/) });
  await app.ok("tap_element", { target: "Save" });
  const explored = structuredClone(app.controls);
  const steps = await listSteps(app);
  for (const syntax of ["steps", "java"]) {
    assertEquals((await app.ok("get_steps", { syntax })).match(/another value than was typed/g).length, 1);
  }
  assertNotMatch(steps.join("\n"), /hunter2|\be\d+\b/);

  app.restart();
  assertNotMatch(await app.ok("run_steps", { steps }), /hunter2/);
  assertEquals(app.controls, explored);

  app.restart().controls.news.checked = true;
  await app.fails("run_steps", { steps });
  assertEquals(app.controls.status.text, "Not saved");
});

Deno.test("typed text is the same after it is printed and replayed", async () => {
  await using app = await startFormApp();
  const typed = fc.string({ unit: fc.constantFrom(..."a\"'\\\n\t #$é😀", " submit", "\\n"), minLength: 1 });
  await fc.assert(
    fc.asyncProperty(typed, async (text) => {
      await app.ok("get_steps", { reset: true });
      await app.restart().ok("type_text", { target: "City", text });
      const steps = await listSteps(app);
      await app.restart().ok("run_steps", { steps });
      assertEquals(app.controls.city.text, text);
    }),
    runs(15),
  );
});

Deno.test("a step keeps the caller's locator only if it is durable and finds the element alone", async () => {
  await using app = await startFormApp();
  const save = 'xpath=//android.widget.Button[@text="Save"]';
  const cases = [
    [save, save],
    ["xpath=(//android.widget.Button)[1]", "id=com.demo:id/save"],
    ['xpath=//*[@text="Save"][@bounds="[0,1060][1080,1160]"]', "id=com.demo:id/save"],
    ["id=row_17", 'uiautomator=new UiSelector().text("Morning")'],
    ['xpath=//*[contains(@resource-id, "row_17")]', 'uiautomator=new UiSelector().text("Morning")'],
  ];
  for (const [target, printed] of cases) {
    await app.restart().ok("tap_element", { target });
    const [line] = await listSteps(app, { reset: true });
    assertEquals(/^tap (["'])(.*?)\1 +#/.exec(line)[2], printed, target);
  }
  app.controls.city.text = "Bern";
  await app.ok("type_text", { target: 'xpath=//*[@text="Bern"]', text: "Basel" });
  assertMatch((await listSteps(app))[0], /^type "id=com.demo:id\/city"/);
});
