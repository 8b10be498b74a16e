// The text, JSON and Markdown forms of a report.
import { escapeLogCommands, quote } from "../../lib/core/text.ts";
import { REPORT_FORMATS } from "../../lib/report/build/formats.ts";
import { codeBlock, escapeMarkdown } from "../../lib/report/markdown/escape.ts";
import { summaryText } from "../../lib/report/text/recorder/summary.ts";
import { timelineLines } from "../../lib/report/text/recorder/timeline.ts";
import { button, checkout, label } from "../recorder/screens.ts";
import { assert, assertEquals, assertMatch, assertNotMatch } from "../support/assert.ts";
import { android } from "../support/screens.ts";
import { click, found, jsonOf, notFound, reportOf, text, times } from "./builds.ts";

const errorScreen = (words) => android(label("message", words, 200));
const QUIT = { kind: "quit", verb: "quit" };

const RED_BUILD = [
  ...times(10, (i) => ({ name: `test_search_${i}`, steps: [notFound(`row${i}`)], screen: errorScreen("HTTP 500") })),
  ...times(20, (i) => ({
    name: `test_pay_${i}`,
    steps: [click("gift"), ...times(3, () => notFound("pay"))],
    screen: checkout("submit"),
    message: `Timed out after ${5000 + i} ms`,
  })),
  { name: "test_export", steps: [click("gift"), notFound("export")], screen: checkout() },
  { name: "test_export", steps: [click("gift"), found("export")], outcome: "passed" },
];
const redReport = () => reportOf(RED_BUILD, { baseline: checkout() });

Deno.test("thirty failures with two causes take at most 60 lines: the causes, the flaky tests, and then the time", async () => {
  const report = await redReport();
  const printed = await REPORT_FORMATS.text(report);
  assert(printed.split("\n").length <= 60, printed);
  assertMatch(printed, /^Run run: 30 of 31 tests failed, 1 flaky\n/);
  assertMatch(
    printed,
    /\n1\. \[Test\] 20 tests: [^]*\n2\. \[App\] 10 tests: [^]*\nFlaky \(1\):\n {2}test_export[^]*\nTime: /,
  );
  assertNotMatch(printed, /get_\w+|connect_to_session/);
  assertEquals(summaryText(report).split("\n").length, 6);
  assertMatch(await REPORT_FORMATS.markdown(report), /### What broke[^]*### What is flaky[^]*### Where the time went/);
});

Deno.test("the JSON has the documented shapes", async () => {
  const { runs, tests, groups, failures, heals, time } = await jsonOf(await redReport());
  assertEquals([runs, heals], [["run"], []]);
  const history = { builds: 1, failed: 0, flaky: 1 };
  assertEquals({ ...tests.at(-1), ms: 0 }, { name: "test_export", outcome: "flaky", attempts: 2, ms: 0, history });
  assertEquals(Object.keys(groups[0]), ["blame", "kind", "cause", "failures"]);
  const likely = failures.filter(({ grade }) => grade === "likely");
  assertEquals(groups.flatMap((group) => group.failures).sort(), likely.map(({ id }) => id).sort());
  assertEquals(Object.keys(time), ["totalMs", "parts", "locators"]);
  assertEquals(Object.values(time.parts).reduce((sum, ms) => sum + ms), time.totalMs);
  const [{ using, value, count }] = time.locators;
  assertEquals([using, value, count], ["id", "com.demo:id/pay", 60]);
});

Deno.test("a failure with no test is shown as untied, and a build with no session says so", async () => {
  const untied = await reportOf([{ steps: [notFound("pay"), QUIT], screen: checkout("other") }]);
  assertMatch(await REPORT_FORMATS.text(untied), /1 failure: [^]*Failures not tied to a test: 0001\.1\n/);
  const empty = await reportOf([]);
  for (const format of ["text", "markdown", "json"]) {
    assertMatch(await REPORT_FORMATS[format](empty), /no session came/i);
  }
});

Deno.test("a failure's screen is parsed once for all forms, and a last screen is not parsed", async () => {
  const parsed = [];
  const tests = [
    { steps: [notFound("pay")], screen: checkout("other") },
    { steps: [text("total", "12"), QUIT], screen: checkout() },
  ];
  const report = await reportOf(tests, { onRead: (source) => parsed.push(source) });
  for (const format of ["text", "markdown"]) await REPORT_FORMATS[format](report);
  const { failures } = await jsonOf(report);
  assertEquals(failures.map(({ grade, screen }) => [grade, screen]), [["likely", "0.xml"], ["last screen", "1.xml"]]);
  assertEquals(parsed, [checkout("other")]);
});

Deno.test("a timeline shows every attempt of the test that a name, a part of a name or an id picks", async () => {
  const report = await redReport();
  const timeline = async (wanted) => (await timelineLines(report, wanted)).join("\n");
  assertMatch(await timeline("EXPORT"), /^test_export, attempt 1 of 2: failed[^]*Cause: [^]*attempt 2 of 2: passed/);
  assertMatch(await timeline("test_pay_1"), /\n +0\.4 s +500 ms {2}find id=com.demo:id\/pay: not found \(3 times\)\n/);
  assertMatch(await timeline("0001.1"), /^test_search_0: failed/);
  const refusal = (wanted) => timeline(wanted).catch(({ problem }) => `${problem.message}; ${problem.next}`);
  assertMatch(await refusal("pay"), /^"pay" matches 20 tests; choose one of: "test_pay_0"/);
  assertMatch(await refusal("none"), /^This build has no test or failure "none"/);
});

Deno.test("a test's message is masked in every form", async () => {
  const message = "login(password=hunter2) sent Bearer abcdefgh12345 to https://me:k3y@hub.example/wd";
  const report = await reportOf([{ name: "t", steps: [found("pay")], message }]);
  for (const format of ["text", "markdown", "json"]) {
    const printed = await REPORT_FORMATS[format](report);
    assertMatch(printed, /login\(password=/);
    assertNotMatch(printed, /hunter2|abcdefgh12345|k3y/);
  }
});

const LOG_COMMANDS = [
  "##[error]x",
  "a ##vso[task.complete]",
  "##teamcity[buildProblem]",
  "::error::x",
  " ::add-mask a=1::x",
];

Deno.test("no text from a screen or a test is a command in a CI log", async () => {
  const tests = LOG_COMMANDS.map((words) => (
    { name: words, message: `\n${words}`, steps: [notFound(words)], screen: errorScreen(`HTTP 500\n${words}`) }
  ));
  const flaky = tests.flatMap((test) =>
    ["failed", "passed"].map((outcome) => ({ ...test, name: `${test.name}!`, outcome }))
  );
  const report = await reportOf([...tests, ...flaky]);
  const timeline = (await timelineLines(report, "::error::x")).join("\n");
  for (
    const printed of [
      await REPORT_FORMATS.text(report),
      await REPORT_FORMATS.markdown(report),
      summaryText(report),
      timeline,
    ]
  ) {
    assertNotMatch(printed, /##\w*\[|^\s*::/m);
  }
});

Deno.test("escaping a log command keeps the value of a literal, and leaves XPath axes and headings alone", () => {
  for (const words of LOG_COMMANDS) {
    assertEquals(JSON.parse(quote(words)), words);
    assertEquals(JSON.parse(escapeLogCommands(JSON.stringify([words]))), [words]);
  }
  for (const words of ["//a/following-sibling::b/parent::c", "## Tests [2]", "::before"]) {
    assertEquals(escapeLogCommands(words), words);
  }
});

Deno.test("text stays text in Markdown", () => {
  const cases = {
    "<img src=x> &amp;": "&lt;img src=x&gt; &amp;amp;",
    "![a](b) *c* `d` |e| ~f~ $g$ \\": "\\!\\[a\\](b) \\*c\\* \\`d\\` \\|e\\| \\~f\\~ \\$g\\$ \\\\",
    "test_pay __init__": "test_pay \\_\\_init\\_\\_",
    "@team #12 :tada: https://a.b www.a.b": "@&#8203;team \\#&#8203;12 :&#8203;tada: https:&#8203;//a.b www&#8203;.a.b",
    "a\n# b": "a\\\\n\\# b",
  };
  for (const [words, escaped] of Object.entries(cases)) assertEquals(escapeMarkdown(words), escaped);
  assertEquals(codeBlock(["````", "<b>"]), "`````text\n````\n<b>\n`````");
});

Deno.test("the Markdown of hundreds of long causes fits a pull request comment, and says that it is cut", async () => {
  const letters = (i) => i.toString(26).replace(/\d/g, (digit) => "qrstuvwxyz"[digit]);
  const noise = "<&>".repeat(200);
  const tests = times(150, (i) => ({ name: letters(i) + noise, steps: [found("pay")], message: letters(i) + noise }));
  const flaky = tests.slice(0, 20).flatMap((test) =>
    ["failed", "passed"].map((outcome) => ({ ...test, name: `!${test.name}`, outcome }))
  );
  const markdown = await REPORT_FORMATS.markdown(await reportOf([...tests, ...flaky]));
  assert(new TextEncoder().encode(markdown).length < 65_536);
  assertMatch(
    markdown,
    /150 causes[^\n]*\n\nThe \d+ largest are shown in full[^]*… and \d+ more[^]*Where the time went/,
  );
});

Deno.test("a healed find is a cause, though its test is not counted as failed", async () => {
  const healedBy = found("submit").target;
  const test = { name: "t", steps: [{ ...found("pay"), healedBy }], outcome: "passed" };
  const report = await reportOf([test]);
  assertMatch(summaryText(report), /^Run run: 0 of 1 test failed, 1 locator healed; 1 cause/);
  const { heals, failures: [{ healed }] } = await jsonOf(report);
  assertEquals([heals, healed], [
    [{ locator: found("pay").target, repair: healedBy, tests: ["t"], verified: true }],
    true,
  ]);
});

Deno.test("the summary names a failure before the healed locators, however many tests they have", async () => {
  const healed = times(6, (i) => ({ ...found(`old${i}`), healedBy: found(`new${i}`).target }));
  const tests = [
    { name: "passes", steps: healed, outcome: "passed" },
    { name: "fails", steps: [...healed, notFound("pay")], screen: errorScreen("Something went wrong") },
  ];
  assertMatch(summaryText(await reportOf(tests)), /^.*7 causes.*\n {2}1\. \[App\] 1 test/);
});

Deno.test("a test that started and never ended is named", async () => {
  const report = await reportOf([{ name: "pays", steps: [found("pay")], isKilled: true }]);
  for (
    const printed of [summaryText(report), await REPORT_FORMATS.text(report), await REPORT_FORMATS.markdown(report)]
  ) {
    assertMatch(printed, /1 did not end[^]*Started but did not end.*: pays/);
  }
});

Deno.test("two causes stay within 60 lines beside look-alikes, flaky tests and probes", async () => {
  const screen = checkout("x", ...times(4, (i) => button(`pay_now_${i}`, `Pay ${i}`, 600 + i * 100)));
  const failing = (i) => ({
    name: `t${i}`,
    steps: [click("gift"), notFound(`pay_no${"wt"[i % 2]}`)],
    screen,
    message: "no",
  });
  const flaky = (i) => [{ ...failing(i), name: `f${i}` }, { name: `f${i}`, steps: [click("pay")], outcome: "passed" }];
  const probing = (i) => ({ steps: [notFound(`ad${i}`), click("pay"), text(`total${i}`, "1"), QUIT] });
  const report = await reportOf([...times(30, failing), ...times(8, flaky).flat(), ...times(12, probing)], {
    syntax: "python",
  });
  const printed = await REPORT_FORMATS.text(report);
  assert(printed.split("\n").length <= 60, printed);
  assertMatch(printed, /2 causes[^]*Look-alikes[^]*Flaky \(8; the first[^]*Time: /);
});

Deno.test("two causes stay within 60 lines beside many heals and a log's warnings", async () => {
  const red = await redReport();
  const heal = (i) => ({ locator: found(`old${i}`).target, repair: found(`new${i}`).target, attempts: [] });
  const patch = times(20, (i) => `+ line ${i}`).join("\n");
  const report = {
    ...red,
    heals: times(40, heal),
    groups: red.groups.map((group) => ({ ...group, patch, evidence: times(20, (i) => `Note ${i}`) })),
    review: { ...red.review, problems: times(20, () => ({ code: "log_has_no_screens" })) },
  };
  const printed = await REPORT_FORMATS.text(report);
  assert(printed.split("\n").length <= 60, printed);
  assertMatch(printed, /Warning: [^]*2 causes[^]*Healed[^]*Flaky[^]*Time: /);
});
