// The parts of the HTML report that need no browser. tests/recorder/html_test.ts opens the page in Chromium.
import { reportHtml } from "../../lib/report/html/page.ts";
import { renderDiff, renderPatch } from "../../lib/report/html/patch.ts";
import { listDifferences, selectDifferences } from "../../lib/report/html/screens/differences.ts";
import { drawScreen } from "../../lib/report/html/screens/drawing.ts";
import { BUDGETS, Gallery } from "../../lib/report/html/screens/gallery.ts";
import { inspectScreen } from "../../lib/report/html/screens/inspector.ts";
import { renderTimeline } from "../../lib/report/html/timeline.ts";
import { parseScreen } from "../../lib/screen/parse.ts";
import { canvas, noise, png } from "../image/images.ts";
import { inSession, startFolder } from "../recorder/on_disk.ts";
import {
  button,
  catalogue,
  checkout,
  id,
  label,
  PICTURE,
  read,
  receipt,
  simulateApp,
  tap,
} from "../recorder/screens.ts";
import { assert, assertEquals, assertMatch, assertStringIncludes } from "../support/assert.ts";
import { widget } from "../support/screens.ts";
import { pageOf, reportOf, runTest } from "./html_builds.ts";

const countOf = (text, part) => text.split(part).length - 1;
const textOf = (html) => html.replace(/<(style|script)[^]*?<\/\1>/g, "").replace(/<[^>]*>/g, " ").replace(/\s+/g, " ");

Deno.test("the differences between a baseline and a failing screen are listed by element", () => {
  const before = checkout("pay", label("tip", "Free delivery today", 700));
  const cases = [
    [before, []],
    [before.replace("id/pay", "id/submit"), [['Button text="Place order"', "id=pay", "id=submit"]]],
    [before.replace("Total: 12", "Total: 13"), [["TextView id=total", 'text="Total: 12"', 'text="Total: 13"']]],
    [before.replace('text="Cancel"', '$& enabled="false"'), [[
      'Button text="Cancel" id=cancel',
      "enabled",
      "disabled",
    ]]],
    [checkout("pay", button("retry", "Try again", 900)), [
      ['TextView text="Free delivery today" id=tip', "only in the baseline"],
      ['Button text="Try again" id=retry', "only in this build"],
    ]],
  ];
  const parse = (source) => parseScreen(source, { setup: { appPackage: "com.demo", settings: {} } });
  for (const [source, expected] of cases) {
    const found = listDifferences(parse(before), parse(source)).map(({ name, old, now, from, to }) =>
      old && now ? [name, from, to] : [name, old ? "only in the baseline" : "only in this build"]
    );
    assertEquals(found, expected);
  }
});

Deno.test("the difference of the element that the test looked for comes first", () => {
  const baseline = parseScreen(checkout());
  const screen = parseScreen(checkout("submit").replace("Total: 12", "Total: 13"));
  const sought = baseline.elements.find(({ attrs }) => attrs.text === "Place order");
  const listTexts = (...args) => listDifferences(baseline, screen, ...args).map(({ old }) => old.attrs.text);
  assertEquals(listTexts(), ["Total: 12", "Place order"]);
  assertEquals(listTexts(sought), ["Place order", "Total: 12"]);
});

Deno.test("a new element is among the differences shown, however many others are lost", () => {
  const [lost, added] = [[{ old: 1 }, { old: 2 }, { old: 3 }], { now: 4 }];
  assertEquals(selectDifferences([...lost, added], 3), [lost[0], lost[1], added]);
});

Deno.test("a password is neither drawn nor shown by the inspector", () => {
  const screen = parseScreen(checkout("pay", widget("EditText", { text: "hunter2", password: true, y: 700 })));
  const shown = drawScreen(screen, screen.viewport).text + JSON.stringify(inspectScreen(screen, screen.viewport));
  assertStringIncludes(shown, "EditText");
  assert(!shown.includes("hunter2"));
});

Deno.test("the inspector offers no locator from a page source that is cut short", () => {
  const countLocators = (source) => {
    const screen = parseScreen(source);
    return inspectScreen(screen, screen.viewport).elements.map(({ locators }) => locators.length);
  };
  assertEquals(countLocators(checkout()), [3, 3, 3, 3, 3]);
  assertEquals(countLocators(checkout().split("</android.widget.FrameLayout>")[0]), [0, 0, 0, 0, 0]);
});

Deno.test("identical screens are embedded once, and what is over a budget is counted", async () => {
  const gallery = new Gallery(3, undefined, { screenshot: 1, drawing: 1, inspector: 1 });
  const kept = [];
  for (const [source, picture] of [[checkout(), PICTURE], [checkout(), PICTURE], [receipt(), png(canvas(54, 120))]]) {
    const screen = parseScreen(source);
    const added = [
      await gallery.addScreenshot(picture.slice(), screen),
      await gallery.addDrawing(screen),
      await gallery.addInspection(screen, screen.viewport),
    ];
    kept.push(added.filter(Boolean).length);
  }
  assertEquals(kept, [3, 3, 0]);
  assertEquals(["<image ", "<g ", "<script "].map((tag) => countOf(gallery.render().text, tag)), [1, 1, 1]);
  assertEquals(gallery.listOmissions(), [
    "1 screenshot, for which drawings stand in",
    "the drawings of 1 screen",
    "the inspector for 1 screen",
  ]);
});

Deno.test("each of many screenshots is made small enough for its share of the page", async () => {
  const photo = png(noise(300, 600));
  const sizes = [];
  for (const expected of [1, 200]) {
    const gallery = new Gallery(expected);
    await gallery.addScreenshot(photo);
    sizes.push(gallery.render().text.length);
  }
  assertEquals(sizes.map((size) => size <= BUDGETS.screenshot / 200 + 300), [false, true]);
});

const find = (i, more = {}) => (
  {
    id: i,
    at: i * 100,
    ms: 50,
    kind: "find",
    verb: "find",
    target: { using: "id", value: `b${i}` },
    matches: 1,
    ...more,
  }
);

Deno.test("a long timeline keeps the steps that lead up to the failure, and counts the rest", () => {
  const commands = Array.from({ length: 50 }, (_, i) => find(i, i === 30 ? { matches: 0 } : {}));
  const failure = { kind: "miss", subject: commands[30], at: 3050 };
  const { html, leftOut } = renderTimeline({ slices: [{ commands }] }, failure, 5);
  assertEquals(
    html.text.match(/b\d+|\d+ steps left out/g).join(),
    "28 steps left out,b28,b29,b30,b31,b32,17 steps left out",
  );
  assertEquals(leftOut, 45);
  assertMatch(html.text, /<tr class="failed"><td>3.0 s<td>find id=b30 <em>not found/);
});

Deno.test("a timeline folds a wait into one step, and names the repair of a healed find", () => {
  const target = { using: "id", value: "pay" };
  const commands = [
    ...[0, 1, 2].map((i) => find(i, { target, matches: 0 })),
    find(3, { target, healedBy: { using: "id", value: "submit" } }),
    find(4, { target, kind: "interaction", verb: "click", matches: undefined }),
  ];
  assertEquals(
    textOf(renderTimeline({ slices: [{ commands }] }, undefined, 10).html.text).trim(),
    "0.0 s find id=pay not found (3 times) 250 ms 0.3 s click id=pay healed as id=submit 150 ms",
  );
});

Deno.test("the patch is saved byte for byte, and can be copied only if it is UTF-8", () => {
  for (const [last, canCopy] of [[0x65, true], [0xe9, false]]) {
    const patch = Uint8Array.of(...new TextEncoder().encode("+++ b/a.py\n@@ -1 +1 @@\n+caf"), last, 13, 10);
    const { text } = renderPatch(patch).body;
    assertEquals(Uint8Array.fromBase64(/base64,([^"]*)/.exec(text)[1]), patch);
    assertEquals(text.includes("<button"), canCopy);
  }
});

Deno.test("the page neither shows nor holds the text that a line of the patch types", () => {
  for (const line of ['+find("secret_field").send_keys("hunter2")', ' password = "hunter2"']) {
    const { text } = renderPatch(new TextEncoder().encode(`+++ b/a.py\n@@ -1 +1 @@\n${line}\n+find("pay")\n`)).body;
    assertEquals(text.match(/hunter2|base64|--format patch/g), ["--format patch"]);
  }
});

Deno.test("the patch is shown without its context lines", () => {
  const patch = '--- a/a.py\n+++ b/a.py\n@@ -1,2 +1,2 @@\n type("hunter2")\n-find("pay")\n+find("submit")\n';
  assertEquals(textOf(renderDiff(patch, 10).text).match(/type|find/g), ["find", "find"]);
});

Deno.test("a build with no known failure has its last screens drawn, and no screenshot is decoded", async () => {
  using folder = startFolder();
  await folder.run(async (rig) => {
    simulateApp(rig, checkout());
    await inSession(rig, (session) => read(session, "total"));
  });
  const page = await pageOf(folder.path);
  assertEquals([countOf(page, "<image "), countOf(page, "<use ")], [0, 1]);
  assertMatch(textOf(page), /Left out of this page: screenshots.*Place order/);
});

Deno.test("a screen is drawn when its screenshot is damaged, and a different baseline gets no marks", async () => {
  using folder = startFolder();
  for (const next of [receipt(), catalogue("Tent")]) {
    const app = { source: checkout(), screenshot: PICTURE.subarray(0, 60), taps: { [id("pay")]: next } };
    await folder.run((rig) =>
      runTest(rig, "pays", app, (session) => tap(session, "pay").then(() => tap(session, "done")))
    );
  }
  const page = await pageOf(folder.path);
  assertEquals([countOf(page, "<image "), countOf(page, 'class="mark')], [0, 0]);
  assertMatch(textOf(page), /Baseline Drawn from the page source.*This build Drawn from.*This is a different screen/);
});

Deno.test("a healed run is not called green, and shows the healed screen beside its baseline", async () => {
  using folder = startFolder();
  for (const payId of ["pay", "submit"]) {
    const pays = (rig) => runTest(rig, "pays", { source: checkout(payId) }, (session) => tap(session, "pay"));
    await folder.run(pays, { options: { heal: true } });
  }
  const text = textOf(await pageOf(folder.path));
  assertMatch(text, /1 locator healed.* 1 healed Causes/);
  assertMatch(text, /Baseline.*Boxed: what the heal used.*Verified.*id\/pay.*id\/submit.*Passed pays Healed/);
});

Deno.test("the page for 1,000 tests and 100,000 commands is under 5 MB, and says what it left out", async () => {
  using folder = startFolder();
  await folder.run((rig) => runTest(rig, "pays", { source: checkout() }, (session) => tap(session, "pay")));
  const report = await reportOf(folder.path);
  const [test] = report.review.tests;
  const commands = Array.from({ length: 100 }, (_, i) => find(i));
  const tests = Array.from({ length: 1000 }, (_, i) => ({
    ...test,
    name: `test ${i}`,
    attempts: [{ ...test.attempts[0], slices: [{ ...test.attempts[0].slices[0], commands }] }],
  }));
  const page = new TextDecoder().decode(await reportHtml({ ...report, review: { ...report.review, tests } }));
  assert(page.length < 5e6, `${page.length}`);
  assertEquals(countOf(page, '<table class="timeline">'), 1000);
  assertEquals(Number(/Left out of this page: (\d+) steps/.exec(page)[1]) + countOf(page, "find id=b"), 100_000);
});
