// Whatever a record folder or a JUnit report contains, the result is a report or a clear error.
import { cpSync } from "node:fs";
import { join } from "node:path";
import * as fc from "fast-check";
import { UserError } from "../../lib/core/errors.ts";
import { explainRecord } from "../../lib/recorder/diagnose/explain.ts";
import { parseJUnit } from "../../lib/recorder/junit/read.ts";
import { Baselines } from "../../lib/recorder/baselines/choose.ts";
import { reviewRun } from "../../lib/recorder/analyze/review.ts";
import { RecordFolder } from "../../lib/recorder/trace/folder.ts";
import { reportHtml } from "../../lib/report/html/page.ts";
import { problemLines, reportJson, reportText } from "../../lib/report/text/recorder/run.ts";
import { assertMatch, assertNotMatch } from "../support/assert.ts";
import { damaged, runs } from "../support/fuzz.ts";
import { tempFolder } from "../support/folder.ts";
import { filesIn, FORMAT_1 } from "./on_disk.ts";

const JUNIT = `<testsuites><testsuite name="shop" timestamp="2026-12-25T10:36:40" time="1,002.5">
<testcase classname="Cart" name="pays" time="0.2" timestamp="2026-12-25T10:36:40.6Z">
<failure message="no such element: id=com.demo:id/pay"><![CDATA[at Cart.pays]]></failure></testcase>
<testcase name="sums" time="0,1"><error message="expected &lt;3&gt;"/></testcase>
<testcase name="later"><skipped/></testcase></testsuite></testsuites>`;

const ODD_VALUES = [null, "", "constructor", "__proto__", "../x", "//*[", -1, 0, 1e15, true, [], {}, { code: "x" }];

/** The JSON with its `nth` value, at any depth, replaced. */
function withValue(json, nth, value) {
  let count = 0;
  JSON.parse(json, () => void count++);
  let seen = 0;
  return JSON.stringify(JSON.parse(json, (_, old) => seen++ === nth % count ? value : old));
}

async function assertReported(path, junit) {
  let output;
  try {
    const folder = await RecordFolder.open(path);
    const baselines = new Baselines(folder);
    const suites = junit === undefined ? undefined : parseJUnit(new TextEncoder().encode(junit), "junit.xml");
    const review = await reviewRun(await folder.chosenRun(), baselines, suites);
    const explain = (recorded) => explainRecord(recorded, { baselines });
    const problems = () => [...folder.flaws.values(), ...review.problems];
    JSON.parse(await reportJson(review, explain));
    assertMatch(await reportHtml(review, explain, problems), /<\/html>\s*$/);
    output = [await reportText(review, explain), ...problemLines(problems())].join("\n");
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    output = problemLines([error.problem]).join("\n");
  }
  assertMatch(output, /\w/);
  assertNotMatch(output, /undefined|\[object|NaN|Infinity|Invalid Date|native code/);
}

Deno.test("a damaged JUnit report is reported or refused", async () => {
  await fc.assert(fc.asyncProperty(damaged(JUNIT), (junit) => assertReported(FORMAT_1, junit)), runs(20));
});

Deno.test("a record folder with any one file damaged is reported or refused", async () => {
  using folder = tempFolder();
  cpSync(FORMAT_1, folder.path, { recursive: true });
  const original = (name) => Deno.readTextFileSync(join(FORMAT_1, name));
  const changes = filesIn(FORMAT_1).filter((name) => !name.endsWith(".png")).map((name) => {
    const edited = fc.tuple(fc.nat(), fc.constantFrom(...ODD_VALUES)).map((odd) => withValue(original(name), ...odd));
    return fc.tuple(fc.constant(name), fc.oneof(damaged(original(name)), ...name.endsWith(".json") ? [edited] : []));
  });
  const property = fc.asyncProperty(fc.oneof(...changes), fc.boolean(), async ([name, text], hasJUnit) => {
    folder.write(name, text);
    await assertReported(folder.path, hasJUnit ? JUNIT : undefined).finally(() => folder.write(name, original(name)));
  });
  await fc.assert(property, runs(40));
});
