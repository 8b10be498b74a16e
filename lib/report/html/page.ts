// A build's report as one page. It needs no network, and it can be read with scripts off.
//
// The sections answer, in this order: what broke and whose fault it is, what is flaky, what can be repaired, and where
// the time went. The list of all tests comes last. Each part has a limit on its size, and the footer says what was cut.
import { VERSION } from "../../core/version.ts";
import type { BuildReport } from "../build/model.ts";
import { unfinishedLines } from "../text/recorder/groups.ts";
import { buildName, problemLines, tallyText } from "../text/recorder/run.ts";
import { renderAssets } from "./assets.ts";
import { renderCauses } from "./causes.ts";
import { listEntries } from "./entries.ts";
import { collectEvidence } from "./failure.ts";
import { renderFlaky } from "./flaky.ts";
import { renderHeals } from "./heals.ts";
import { type Html, markup } from "./markup.ts";
import { renderHeader, renderToolbar, renderWarnings } from "./overview.ts";
import { capitalize, type Section } from "./parts.ts";
import { renderPatch } from "./patch.ts";
import { renderTests } from "./tests.ts";
import { renderTime } from "./time.ts";

function renderSection({ id, title, figure, body }: Section): Html {
  return markup`<section id="${id}"><h2>${title} <span class="figure">${figure}</span></h2>${body}</section>`;
}

export async function reportHtml(report: BuildReport): Promise<Uint8Array> {
  const { review, groups, history, heals, patch, time } = report;
  const { evidence, gallery, omissions } = await collectEvidence(report);
  const entries = listEntries(report);
  const entryOf = new Map(entries.flatMap((entry) => entry.attempts.map((attempt) => [attempt, entry])));
  const tests = renderTests(report, entries, evidence);
  const sections = [
    groups.length > 0 && await renderCauses(report, entryOf, evidence),
    history && renderFlaky(history, entryOf),
    heals.length > 0 && renderHeals(heals, entryOf),
    patch && renderPatch(patch, report.applyCommand),
    time && time.totalMs > 0 && renderTime(time),
    entries.length > 0 && tests,
  ].filter((section) => section !== false && section !== undefined);
  const leftOut = [...omissions, ...tests.omissions];
  return markup`<!doctype html>
<html lang="en"><head><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">
<title>${capitalize(tallyText(review))}</title>${await renderAssets()}</head>
<body>${renderHeader(report, entries)}${
    renderWarnings([...unfinishedLines(report), ...problemLines(report.problems())])
  }
${renderToolbar(sections, entries)}<main>${sections.map(renderSection)}</main>
<footer>${leftOut.length > 0 && markup`<p>Left out of this page: ${leftOut.join("; ")}.</p>`}
<p>${buildName(review)}. Reported by mcp-appium ${VERSION}.</p></footer>${gallery.render()}</body></html>
`.toBytes();
}
