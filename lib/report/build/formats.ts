// The forms of a build's report.
import { reportJson, reportText } from "../text/recorder/run.ts";
import type { BuildReport } from "./model.ts";

export const REPORT_FORMATS: Record<string, (report: BuildReport) => Promise<string>> = {
  text: ({ review, explain, syntax }) => reportText(review, explain, syntax),
  json: ({ review, explain, syntax }) => reportJson(review, explain, syntax),
  // The HTML needs the image codecs, so it is loaded only when it is asked for.
  html: async (report) => await (await import("../html/page.ts")).reportHtml(report),
};
