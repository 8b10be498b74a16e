// Benchmarks the release bundle. To run only some parts, pass their names.
// Each part resolves to a list of { measure, value, limit, detail? }, and a value above its limit fails the run.
import { bundle } from "../../.scripts/bundle.ts";
import { audit } from "./audit.ts";
import { comparison } from "./comparison.ts";
import { endurance } from "./endurance.ts";
import { readsOfHeals } from "./heal.ts";
import { htmlReport } from "./html_report.ts";
import { proxy } from "./proxy.ts";
import { oneSuggestion, pageSource, screenshots } from "./reading.ts";
import { secondGreenRun } from "./recording.ts";
import { runCommandOverhead } from "./run_command.ts";
import { scaling } from "./scaling.ts";
import { serverLog, timeProfile } from "./server_log.ts";
import { startup } from "./startup.ts";
import { largeReport, recorderMemory } from "./trace.ts";

const PARTS = {
  startup,
  pageSource,
  oneSuggestion,
  screenshots,
  scaling,
  comparison,
  audit,
  proxy,
  secondGreenRun,
  runCommandOverhead,
  readsOfHeals,
  recorderMemory,
  largeReport,
  timeProfile,
  htmlReport,
  serverLog,
  endurance,
};

const unknown = Deno.args.filter((name) => !Object.hasOwn(PARTS, name));
if (unknown.length > 0 || Deno.build.os !== "linux") {
  console.error(`The benchmark reads /proc, so it needs Linux. Its parts are: ${Object.keys(PARTS).join(", ")}`);
  Deno.exit(2);
}

await bundle();
console.log("| Measure | Result | At most | Figures |\n| --- | --- | --- | --- |");
let failures = 0;
for (const name of Deno.args.length > 0 ? Deno.args : Object.keys(PARTS)) {
  for (const { measure, value, limit, detail = "" } of await PARTS[name]()) {
    const isMet = value <= limit;
    if (!isMet) failures++;
    console.log(`| ${measure} | ${Number(value.toFixed(2))}${isMet ? "" : " MISSED"} | ${limit} | ${detail} |`);
  }
}
console.log(failures === 0 ? "\nAll targets met" : `\n${failures} missed`);
Deno.exit(failures === 0 ? 0 : 1);
