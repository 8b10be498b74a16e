// With the argument `audit`, audits the folder tests/ against screens/. With `parse`, only parses both folders.
// Prints the time taken, not counting start-up, and the peak memory.
import { judgementJson } from "../../lib/report/text/audit/audit.ts";
import { readScreenFile } from "../../lib/session/saved.ts";
import { auditSuite } from "../../lib/audit/audit.ts";
import { parse } from "../../lib/audit/code/syntax_tree.ts";
import { readMemory, timeOnce } from "./measure.ts";

const java = () => import("../../lib/audit/code/wasm/java.ts");

const WORK = {
  async parse() {
    for (const { name } of Deno.readDirSync("tests")) await parse(Deno.readTextFileSync(`tests/${name}`), java);
    for (const { name } of Deno.readDirSync("screens")) await readScreenFile(`screens/${name}`);
  },
  async audit() {
    const { judgements } = await auditSuite(["tests"], { screens: "screens" });
    if (!judgements.some(({ status }) => status === "ok")) throw new Error("Nothing was found");
    JSON.stringify(judgements.map(judgementJson));
  },
};

const ms = await timeOnce(WORK[Deno.args[0]]);
console.log(JSON.stringify({ ms, megabytes: readMemory(Deno, "VmHWM") }));
