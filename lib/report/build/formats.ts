// The forms of a build's report.
import { reportMarkdown } from "../markdown/report.ts";
import { reportText } from "../text/recorder/report.ts";
import { reportJson } from "./json.ts";
import type { BuildReport } from "./model.ts";

/** A string has no line end yet. Bytes are a whole file. */
export const REPORT_FORMATS: Record<string, (report: BuildReport) => Promise<string | Uint8Array>> = {
  text: reportText,
  json: reportJson,
  markdown: reportMarkdown,
  // The HTML needs the image codecs, so it is loaded only when it is asked for.
  html: async (report) => await (await import("../html/page.ts")).reportHtml(report),
};
