// Makes the text report of the Appium log that the argument names. Prints the time taken, not counting start-up, and the
// peak memory.
import { reviewBuild } from "../../lib/recorder/analyze/review.ts";
import { readLogs } from "../../lib/recorder/log/read.ts";
import { assembleReport } from "../../lib/report/build/assemble.ts";
import { REPORT_FORMATS } from "../../lib/report/build/formats.ts";
import { readMemory, timeOnce } from "./measure.ts";

const ms = await timeOnce(async () => {
  const report = await assembleReport(await reviewBuild(await readLogs(Deno.args), []));
  if (!report.time?.counts.finds) throw new Error("No find was read");
  await REPORT_FORMATS.text(report);
});
console.log(JSON.stringify({ ms, megabytes: readMemory(Deno, "VmHWM") }));
