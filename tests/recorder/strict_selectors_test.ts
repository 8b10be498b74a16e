// WebdriverIO 10's `$` asks the server for all matches, and throws by itself when there are several.
import { auditSuite } from "../../lib/audit/audit.ts";
import { isFault } from "../../lib/audit/judge/judgement.ts";
import { assertEquals, assertMatch } from "../support/assert.ts";
import { tempFolder } from "../support/folder.ts";
import { elementReference } from "../support/mock.ts";
import { APP, inSession, startFolder } from "./on_disk.ts";
import { button, catalogue, checkout, id, simulateApp, tap } from "./screens.ts";
import { runSignInTest } from "./webdriverio.ts";

const TWO_PAY_BUTTONS = checkout("pay", button("pay", "Pay later", 600));

function showTwoMatches(rig, source) {
  simulateApp(rig, source);
  rig.mock.on("POST ~/elements", ["aa", "bb"].map(elementReference));
}

/** A test whose client calls itself `userAgent` finds two elements, and then does `next`. */
const findingTwo = (source, name, { userAgent = "webdriver/10.2.0", next = () => {} } = {}) => async (rig) => {
  showTwoMatches(rig, source);
  await inSession(rig, async (session) => {
    const body = JSON.stringify({ using: "id", value: id(name) });
    const headers = { "user-agent": userAgent, "content-type": "application/json" };
    await (await fetch(`${rig.url}/session/${session.id}/elements`, { method: "POST", headers, body })).text();
    await next(session);
  });
};

async function gradesAfter(test) {
  using folder = startFolder();
  await folder.run(test);
  return (await folder.failures()).map(({ grade }) => grade);
}

Deno.test("a real WebdriverIO test that throws on two matches is a likely failure", async () => {
  using folder = startFolder();
  await folder.run(async (rig) => {
    showTwoMatches(rig, TWO_PAY_BUTTONS);
    const { output } = await runSignInTest({ url: rig.url, capabilities: APP, password: `id=${id("pay")}` });
    assertMatch(output, /strict mode violation/);
  });
  const [{ grade, kind, locator, cause }] = await folder.failures();
  assertEquals([grade, kind, locator.value], ["likely", "several_matches", id("pay")]);
  assertMatch(cause, /matches 2 elements/);
});

Deno.test("several matches are no failure for another client, or when the test uses one of them", async () => {
  const afterFinding = (options) => gradesAfter(findingTwo(TWO_PAY_BUTTONS, "pay", options));
  assertEquals(await afterFinding({}), ["likely"]);
  assertEquals(await afterFinding({ userAgent: "webdriver/9.20.1" }), ["last screen"]);
  assertEquals(await afterFinding({ next: (session) => session.post("/element/bb/click") }), ["last screen"]);
  assertEquals(await afterFinding({ next: (session) => tap(session, "gift") }), ["possible", "last screen"]);
});

Deno.test("several rows of a list may have been counted, so the audit asks the test's code", async () => {
  using folder = startFolder();
  await folder.run(async (rig) => {
    simulateApp(rig, catalogue("Tent"));
    await inSession(rig, (session) => session.findAll("id", id("name")));
  });
  await folder.run(findingTwo(catalogue("Tent", "Lamp"), "name"));
  assertEquals((await folder.failures()).map(({ grade }) => grade), ["possible"]);
  async function auditWith(command) {
    using code = tempFolder({ "spec.js": `${command}("id=${id("name")}")` });
    const { judgements: [judgement] } = await auditSuite([code.path], { records: [folder.path] });
    return [judgement.status, isFault(judgement, false)];
  }
  assertEquals(await auditWith("$"), ["ambiguous", true]);
  assertEquals(await auditWith("$$"), ["ok", false]);
});
