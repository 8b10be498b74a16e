// The reporters' endpoint, and the rules that decide which test sent a request.
import { APP, reportOn, reviewFolder, startFolder, textFilesIn } from "../recorder/on_disk.ts";
import { miss, startRig } from "../recorder/support.ts";
import { assert, assertEquals, assertMatch, assertNotMatch } from "../support/assert.ts";
import { webDriverClient } from "../support/webdriver.ts";

async function post(url, body, headers = {}) {
  const response = await fetch(url, { method: "POST", headers, body: JSON.stringify(body) });
  return { status: response.status, ...await response.json() };
}

/** Runs `script` with a reporter. Resolves to the report, the folder's text, and the ids that each test looked for. */
async function record(script) {
  using folder = startFolder();
  await folder.run(async (rig) => {
    const send = async (event, id, fields = {}) => {
      const name = event === "start" ? id : undefined;
      assertEquals((await post(`${rig.url}/mcp-appium/tests`, { event, id, name, ...fields })).status, 200);
    };
    const look = (session, value, headers) =>
      post(`${rig.url}/session/${session.id}/elements`, { using: "id", value }, headers);
    await script({ ...rig, send, look, open: () => webDriverClient(rig.url).open(APP) });
  });
  const finds = {};
  for (const { name = "untied", slices } of (await reviewFolder(folder.path)).attempts) {
    const values = slices.flatMap(({ commands }) => commands).flatMap(({ target }) => target?.value ?? []);
    if (values.length > 0) finds[name] = [...finds[name] ?? [], ...values].sort();
  }
  return { finds, report: await folder.report(), text: textFilesIn(folder.path).join("\n") };
}

const from = (test) => ({ "x-mcp-appium-test": test });
const outcomesOf = ({ tests }) => tests.map(({ name, outcome }) => `${name} ${outcome}`);

Deno.test("a message that is not valid is refused with the reason", async () => {
  await using rig = startRig();
  const cases = [
    [{ event: "begin", id: "a" }, /event/],
    [{ event: "start", name: "A" }, /id/],
    [{ event: "start", id: "a" }, /a start needs the test's name/],
    [{ event: "start", id: "a", name: "A", outcome: "failed" }, /only a result or an end has an outcome/],
    [{ event: "session", id: "a" }, /needs the session's id/],
    [{ event: "result", id: "a", outcome: "broken" }, /outcome/],
  ];
  for (const [body, reason] of cases) {
    const { status, value } = await post(`${rig.url}/mcp-appium/tests`, body);
    assertEquals(status, 400);
    assertMatch(value.message, reason);
  }
  assertEquals(rig.mock.requests, []);
});

Deno.test("tests that share a session get their own requests, and none from between them", async () => {
  const { finds } = await record(async ({ send, look, open }) => {
    const session = await open();
    for (const test of ["A", "B"]) {
      await look(session, `before ${test}`);
      await send("start", test);
      await look(session, `in ${test}`);
      await send("end", test, { outcome: "passed" });
    }
  });
  assertEquals(finds, { A: ["in A"], B: ["in B"], untied: ["before A", "before B"] });
});

Deno.test("once tests have run in parallel, a request with no header is given to none of them", async () => {
  const { finds } = await record(async ({ send, look, open }) => {
    const session = await open();
    await send("start", "A");
    await send("start", "B");
    await look(session, "while both run");
    await send("end", "B", { outcome: "passed" });
    await look(session, "while A runs alone");
  });
  assertEquals(finds, { untied: ["while A runs alone", "while both run"] });
});

Deno.test("a test that uses the header gets no request without it, nor one that names another test", async () => {
  const { finds, report } = await record(async ({ send, look, open }) => {
    const [own, other] = [await open(), await open()];
    await send("start", "é 1");
    await look(other, "of an ended test", from("B"));
    await look(own, "own", { ...from("%C3%A9%201"), "x-mcp-appium-place": "100%%20a+b.py:7" });
    await look(other, "with no header");
    await send("end", "é 1", { outcome: "failed" });
  });
  assertEquals(finds, { "é 1": ["own"], untied: ["of an ended test", "with no header"] });
  const { file, line } = report.failures.find(({ test }) => test === "é 1");
  assertEquals([file, line], ["100% a+b.py", 7]);
});

Deno.test("parallel tests get the requests of the sessions that only they have named", async () => {
  const { finds } = await record(async ({ send, look, open }) => {
    const [first, second, third, shared, unnamed] = await Promise.all(Array.from({ length: 5 }, open));
    await send("start", "A", { session: first.id });
    await look(unnamed, "unnamed");
    await send("start", "B", { session: third.id });
    await send("session", "A", { session: second.id });
    for (const test of ["A", "B"]) await send("session", test, { session: shared.id });
    for (const [value, session] of Object.entries({ first, second, third, shared })) await look(session, value);
  });
  assertEquals(finds, { A: ["first", "second"], B: ["third"], untied: ["shared", "unnamed"] });
});

Deno.test("a failure captures each of its test's sessions, but none that another test has taken over", async () => {
  await record(async ({ send, look, open, mock }) => {
    const [first, second, taken] = [await open(), await open(), await open()];
    await send("start", "A");
    await send("start", "B");
    for (const session of [first, second, taken]) await look(session, "ok", from("A"));
    await look(taken, "ok", from("B"));
    await send("result", "A", { outcome: "failed" });
    assertEquals(mock.seen("GET ~/source").map(({ path }) => path.split("/")[2]).sort(), [first.id, second.id]);
  });
});

Deno.test("a capture, or a result with no outcome, saves the screen and does not fail the test", async () => {
  for (const event of ["capture", "result"]) {
    const { report } = await record(async ({ send, look, open, captures }) => {
      await send("start", "A");
      await look(await open(), "ok");
      await send(event, "A");
      assertEquals(captures(), 1);
      await send("end", "A", { outcome: "passed" });
    });
    assertEquals([outcomesOf(report), report.failures], [["A passed"], []]);
  }
});

Deno.test("a failure that is reported after its teardown keeps the screen from before that teardown", async () => {
  await record(async ({ send, look, open, captures }) => {
    await send("start", "A");
    const session = await open();
    await look(session, "ok");
    await send("result", "A");
    await session.click("id", "ok");
    await send("end", "A", { outcome: "failed" });
    assertEquals(captures(), 1);
  });
});

Deno.test("a failure is final, and an event for an unknown id makes a test only if it has a name", async () => {
  const { report } = await record(async ({ send }) => {
    await send("start", "A");
    for (let i = 0; i < 30; i++) await send("result", "A");
    await send("result", "A", { outcome: "failed" });
    await send("end", "A", { outcome: "passed" });
    await send("end", "A", { outcome: "failed" });
    await send("end", "B", { name: "B", outcome: "skipped" });
  });
  assertEquals(outcomesOf(report), ["A failed", "B skipped"]);
});

Deno.test("an outcome is on disk before the teardown, in case the recorder is then killed", async () => {
  await record(async ({ send, recorder }) => {
    await send("start", "A");
    await send("result", "A", { outcome: "failed" });
    await recorder.flush();
    assertEquals(outcomesOf(await reportOn(recorder.writer.folder)), ["A failed"]);
  });
});

Deno.test("a test whose process dies keeps its name and its failed request", async () => {
  const { report } = await record(async ({ send, open }) => {
    await send("start", "A");
    const session = await open();
    await miss(session, "gone");
    await session.quit();
  });
  assertEquals(report.failures.map(({ test, locator }) => [test, locator.value]), [["A", "gone"]]);
});

Deno.test("a secret in a test's name or message is never written, and attempts keep one name", async () => {
  const { report, text } = await record(async ({ send, open, present }) => {
    present.add("password");
    for (const [password, outcome] of [["hunter2-a", "failed"], ["hunter2-a", "passed"], ["hunter2-b", "failed"]]) {
      await send("start", "id", { name: `signs in with ${password}` });
      await (await open()).type("id", "password", password);
      // The password stands across the length at which a message is cut.
      await send("end", "id", {
        outcome,
        message: `Bearer abcdefgh12345678 ${"x".repeat(3964)} ${password} ${password} ${password}`,
      });
    }
  });
  assertNotMatch(text, /hunt|abcdefgh/);
  assertEquals(report.tests.map(({ outcome }) => outcome), ["flaky", "failed"]);
  assert(report.tests.every(({ name }) => name.startsWith("signs in with ***")));
});
