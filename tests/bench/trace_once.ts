// With the argument `report`, makes the JSON report on the record folder in the working directory. With `parse`, only
// reads its trace and parses each line. Prints the time taken, not counting start-up, and the peak memory.
import { existsSync, readdirSync } from "node:fs";
import { reviewBuild } from "../../lib/recorder/analyze/review.ts";
import { readJUnit } from "../../lib/recorder/junit/read.ts";
import { requireBuild } from "../../lib/recorder/trace/builds.ts";
import { RecordFolder } from "../../lib/recorder/trace/folder.ts";
import { assembleReport } from "../../lib/report/build/assemble.ts";
import { REPORT_FORMATS } from "../../lib/report/build/formats.ts";
import { readMemory, timeOnce } from "./measure.ts";

const WORK = {
  async parse() {
    const events = [];
    for (const name of readdirSync("runs", { recursive: true }).filter((each) => each.endsWith(".jsonl"))) {
      events.push((await Deno.readTextFile(`runs/${name}`)).trim().split("\n").map((line) => JSON.parse(line)));
    }
  },
  async report() {
    const folders = [new RecordFolder(".")];
    const suites = existsSync("junit.xml") ? await readJUnit(["junit.xml"]) : undefined;
    const report = await assembleReport(await reviewBuild(await requireBuild(folders), folders, suites));
    await REPORT_FORMATS.json(report);
    if (report.groups.length !== 2) throw new Error(`Expected two causes, and got ${report.groups.length}`);
  },
};

const ms = await timeOnce(WORK[Deno.args[0]]);
console.log(JSON.stringify({ ms, megabytes: readMemory(Deno, "VmHWM") }));
