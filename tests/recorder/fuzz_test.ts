// Whatever a record folder or a JUnit report contains, the result is a report or a clear error.
import { cpSync } from "node:fs";
import { join } from "node:path";
import * as fc from "fast-check";
import { UserError } from "../../lib/core/errors.ts";
import { reviewBuild } from "../../lib/recorder/analyze/review.ts";
import { readJUnit } from "../../lib/recorder/junit/read.ts";
import { requireBuild } from "../../lib/recorder/trace/builds.ts";
import { RecordFolder } from "../../lib/recorder/trace/folder.ts";
import { assembleReport } from "../../lib/report/build/assemble.ts";
import { REPORT_FORMATS } from "../../lib/report/build/formats.ts";
import { wordProblem } from "../../lib/report/text/problems/mod.ts";
import { assertMatch, assertNotMatch } from "../support/assert.ts";
import { damaged, runs } from "../support/fuzz.ts";
import { tempFolder } from "../support/folder.ts";
import { filesIn, FORMAT_1, FORMAT_2 } from "./on_disk.ts";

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
    using results = tempFolder();
    const folders = [await RecordFolder.open(path)];
    const suites = junit === undefined ? undefined : await readJUnit([results.write("junit.xml", junit)]);
    const report = await assembleReport(await reviewBuild(await requireBuild(folders), folders, suites));
    JSON.parse(await REPORT_FORMATS.json(report));
    assertMatch(new TextDecoder().decode(await REPORT_FORMATS.html(report)), /<\/html>\s*$/);
    output = [
      await REPORT_FORMATS.text(report),
      await REPORT_FORMATS.markdown(report),
      ...report.problems().flatMap(wordProblem),
    ].join("\n");
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    output = wordProblem(error.problem).join("\n");
  }
  assertMatch(output, /\w/);
  assertNotMatch(output, /undefined|\[object|NaN|Infinity|Invalid Date|native code/);
}

Deno.test("a damaged JUnit report is reported or refused", async () => {
  await fc.assert(fc.asyncProperty(damaged(JUNIT), (junit) => assertReported(FORMAT_1, junit)), runs(20));
});

/** Replaces one value in one line. A JSON file counts as one line. */
function editJson(name, text) {
  const lines = name.endsWith(".jsonl") ? text.trim().split("\n") : [text];
  return fc.tuple(fc.nat(lines.length - 1), fc.nat(), fc.constantFrom(...ODD_VALUES))
    .map(([line, nth, value]) => lines.with(line, withValue(lines[line], nth, value)).join("\n"));
}

for (const [format, sample] of [[1, FORMAT_1], [2, FORMAT_2]]) {
  Deno.test(`a record folder of format ${format} with any one file damaged is reported or refused`, async () => {
    using folder = tempFolder();
    cpSync(sample, folder.path, { recursive: true });
    const original = (name) => Deno.readTextFileSync(join(sample, name));
    const changes = filesIn(sample).filter((name) => !name.endsWith(".png")).map((name) => {
      const edits = name.endsWith(".xml") ? [] : [editJson(name, original(name))];
      return fc.tuple(fc.constant(name), fc.oneof(damaged(original(name)), ...edits));
    });
    const property = fc.asyncProperty(fc.oneof(...changes), fc.boolean(), async ([name, text], hasJUnit) => {
      folder.write(name, text);
      await assertReported(folder.path, hasJUnit ? JUNIT : undefined).finally(() => folder.write(name, original(name)));
    });
    await fc.assert(property, runs(40));
  });
}
