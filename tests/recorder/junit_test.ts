import { join } from "node:path";
import { UserError } from "../../lib/core/errors.ts";
import { parseJUnit, readJUnit } from "../../lib/recorder/junit/read.ts";
import { assertEquals, assertMatch, assertRejects, assertThrows } from "../support/assert.ts";
import { tempFolder } from "../support/folder.ts";
import { xml } from "../support/screens.ts";
import { utf16 } from "../support/tools.ts";
import { APP, inSession, startFolder } from "./on_disk.ts";
import { checkout, id, read, seek, simulateApp, tap } from "./screens.ts";
import { failing } from "./support.ts";

const HOUR_MS = 3_600_000;
const parse = (text) => parseJUnit(new TextEncoder().encode(text), "junit.xml");
const testCase = (name, time, message = undefined) =>
  xml("testcase", { name, time }, message === undefined ? "" : xml("failure", { message }));
const suite = (attrs, ...cases) => parse(xml("testsuite", attrs, ...cases));
const zoneless = (at) => new Date(at).toISOString().slice(0, -1);
const named = (rows) => rows.map(({ test, kind, locator }) => `${test}: ${locator?.value ?? kind}`);

/** Records four tests of 10 s each: two fail on a find, one fails on a value, and one passes a check for absence. */
async function recordFour(folder, { shared = false, closesApp = false } = {}) {
  const tests = [
    (session) => seek(session, "first"),
    async (session) => [await tap(session, "gift"), await read(session, "total")],
    async (session) => [await tap(session, "gift"), await failing(seek(session, "error"))],
    async (session) => [await tap(session, "gift"), await seek(session, "last")],
  ];
  const start = folder.clock.date() + 1000;
  await folder.run(async (rig) => {
    simulateApp(rig, checkout());
    await using one = shared ? await rig.open(APP) : undefined;
    for (const [i, test] of tests.entries()) {
      const timed = async (session) => {
        rig.clock.advance(5000);
        await test(session).catch(() => {});
        if (closesApp) await session.execute("mobile: terminateApp");
      };
      await (one ? timed(one) : inSession(rig, timed));
      if (i < 3) rig.clock.advance(start + (i + 1) * 10_000 - rig.clock.date());
    }
  });
  return { start, last: (folder.clock.date() - start - 30_000) / 1000 };
}

const EXPECTED = [`one: ${id("first")}`, "two: assertion", `four: ${id("last")}`];

Deno.test("messages that quote nothing are matched by time, whatever form the report's timestamp has", async (t) => {
  for (const sharing of [{}, { shared: true }, { shared: true, closesApp: true }]) {
    using folder = startFolder();
    const { start, last } = await recordFour(folder, sharing);
    const cases = [
      testCase("one", 10, "Failed"),
      testCase("two", 10, "Failed"),
      testCase("three", 10),
      testCase("four", last, "Failed"),
    ];
    const stamps = {
      "with a zone": new Date(start).toISOString(),
      "in local time": zoneless(start + 5.5 * HOUR_MS),
      "at the suite's end": zoneless(start + 30_000 + last * 1000 - 8 * HOUR_MS),
      "with no timestamp": undefined,
    };
    for (const [name, timestamp] of Object.entries(stamps)) {
      await t.step(`${name} ${JSON.stringify(sharing)}`, async () => {
        assertEquals(named(await folder.failures(suite({ timestamp }, cases))), EXPECTED);
      });
    }
  }
});

Deno.test("a locator or value quoted in a message outweighs the order of the file", async () => {
  using folder = startFolder();
  const { start } = await recordFour(folder);
  const rows = await folder.failures(suite(
    { timestamp: zoneless(start) },
    testCase("four", 10, `Element locator 'id=${id("last")}' did not match`),
    testCase("three", 10),
    testCase("one", 10, `no element: By.id(\\"${id("first")}\\")`),
    testCase("two", 7, "expected: <Total: 10> but was: <Total: 12>"),
  ));
  assertEquals(named(rows), [...EXPECTED, `undefined: ${id("error")}`]);
  assertEquals(rows.map(({ grade }) => grade), ["likely", "likely", "likely", "possible"]);
});

Deno.test("a report from another day matches no record, and its failure is still listed", async () => {
  using folder = startFolder();
  const { start } = await recordFour(folder);
  const rows = await folder.failures(suite({ timestamp: zoneless(start - 48 * HOUR_MS) }, testCase("old", 37, "Boom")));
  assertEquals(named(rows.filter(({ grade }) => grade === "likely")), ["old: unrecorded"]);
});

Deno.test("an assertion in a shared session has its value, and says why it has no screen", async () => {
  using folder = startFolder();
  await recordFour(folder, { shared: true });
  const [row] = await folder.failures(
    suite({ timestamp: "unknown" }, testCase("two", 1, "assert 'Total: 12' == 'Total: 9'")),
  );
  assertEquals([row.test, row.screen], ["two", undefined]);
  assertMatch(row.cause, /last read "Total: 12"/);
});

Deno.test("reports are read as their tools write them", () => {
  const text = `<?xml version="1.0"?><testsuites><testsuite name="Outer"><testsuite name="Shop" time="1,234.5">
    <testcase name="a &amp; b" time="0,5"><error><![CDATA[Boom <here>]]></error><system-out>x</system-out></testcase>
    <testcase name="skipped"><skipped/></testcase>
    <testcase name="flaky" classname="Cart" time="x"><flakyFailure message="once"/></testcase>
  </testsuite></testsuite></testsuites>`;
  for (const [{ ms, tests }] of [parse(text), parseJUnit(utf16(text), "junit.xml")]) {
    assertEquals([ms, ...tests.map((test) => [test.name, test.suite, test.ms, test.failure?.message])], [
      1_234_500,
      ["a & b", "Shop", 500, "Boom <here>"],
      ["flaky", "Cart", 0, undefined],
    ]);
  }
});

Deno.test("a file that is not a JUnit report is refused with the reason", async () => {
  assertThrows(() => parse("<robot><suite/></robot>"), UserError, "Robot Framework's own output.xml");
  assertThrows(() => parse('<testsuite><testcase name="a">'), UserError, "ends before its closing tags");
  assertThrows(() => parse([..."<testsuite/>"].join("\0")), UserError, "UTF-16 with no byte order mark");
  assertThrows(() => parse('{"tests": []}'), UserError, "holds no <testsuite>");
  using folder = tempFolder({ "TEST-a.xml": xml("testsuite", {}, testCase("a", 1)), "pom.xml": "<project/>" });
  assertEquals((await readJUnit([folder.path])).length, 1);
  await assertRejects(() => readJUnit([join(folder.path, "absent.xml")]), UserError, "does not exist");
});
