// The `report` command's help, flags and scope. The sandbox's main thread loads this file.
import type { Command } from "../command.ts";
import { buildScope } from "../permissions.ts";
import { reportPaths, settingsFilesAbove } from "../report_paths.ts";

export const REPORT_COMMAND: Command = {
  name: "report",
  help: [
    ["mcp-appium report FOLDER…", "Report on the newest build in the record folders"],
    ["mcp-appium report --log FILE…", "Report on Appium's own server logs, with no recording"],
    ["    --run ID", "  One run, in place of a build"],
    ["    --junit FILE…", "  JUnit XML, for the tests' names and outcomes"],
    ["    --tests PATH", "  The test code, for each failure's line and the patch"],
    ["    --format FORMAT", "  text, json, markdown, html or patch"],
    ["    --timeline TEST", "  Every step of one test"],
    ["    --time", "  The whole time profile"],
  ],
  flags: {
    json: "switch",
    run: "value",
    junit: "list",
    log: "list",
    format: "value",
    timeline: "value",
    time: "switch",
  },
  scope(job) {
    const { tests } = job.config;
    return buildScope(
      [...Object.values(reportPaths(job)).flat(), tests, ...tests ? settingsFilesAbove(tests) : []],
      [],
    );
  },
  load: () => import("./report.ts"),
};
