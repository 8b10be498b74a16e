// The causes of a red build. Each is one row that says whose fault it is and what to do, and opens to show the evidence.
import { excerpt, firstOf, plural, quoteShort } from "../../core/text.ts";
import type { Attempt } from "../../recorder/analyze/attempt.ts";
import type { Reviewed } from "../../recorder/analyze/review.ts";
import type { BuildReport, FailureGroup } from "../build/model.ts";
import { placeText, sizeText } from "../text/recorder/groups.ts";
import { failureText } from "../text/recorder/run.ts";
import { type Entry, listOutcomeFilters, renderLink } from "./entries.ts";
import type { Evidence } from "./failure.ts";
import { type Html, markup, type Part } from "./markup.ts";
import { capitalize, renderBlame, renderRow, type Section } from "./parts.ts";
import { renderDiff } from "./patch.ts";
import { renderTimeline } from "./timeline.ts";

/** A group, with what the page knows about its first failure. */
interface Cause {
  group: FailureGroup;
  entries: Entry[];
  evidence?: Evidence;
  /** The screens' words that only the group's other failures show. */
  otherWords: string[];
  /** Why the patch leaves out a locator. */
  patchNotes: string[];
}

const MAX_CAUSES = 400;
const MAX_PLACES = 5;
const MAX_REPLACEMENTS = 20;
const MAX_DIFF_LINES = 30;
const MAX_STEPS = 6;

const renderLine = (label: string, text: Part) => markup`<span><b>${label}</b> ${text}</span>`;

function renderSummary({ group, evidence, otherWords }: Cause): Html {
  const { blame, title, cause, nextStep, replacements } = group;
  const repair = replacements.length === 1 && evidence?.repair;
  const lines = [
    markup`<span>${capitalize(cause)}</span>`,
    otherWords.length > 0 &&
    renderLine("Other screens say", otherWords.map((each) => quoteShort(each, 200)).join(", ")),
    repair && renderLine("Repair", markup`<code class="repair">${excerpt(repair, 160)}</code>`),
    renderLine("Next", capitalize(nextStep)),
  ];
  const thumbnail = evidence?.figures && markup`<span class="thumbnail">${evidence.figures.thumbnail}</span>`;
  return markup`<summary><span class="verdict"><b>${sizeText(group)}</b> ${renderBlame(blame)}</span>
<span class="story"><h3>${title}</h3>${lines}</span>${thumbnail}</summary>`;
}

function renderBody({ group, entries, evidence, patchNotes }: Cause): Part {
  const { places, patch, replacements, failures: [{ attempt, recorded }] } = group;
  const message = !recorded.record.healedBy && failureText(attempt);
  const links = entries.map((entry) => markup`<li>${renderLink(entry)}</li>`);
  return [
    evidence?.facts,
    replacements.length > 1 && renderRow("Locators", firstOf(replacements, MAX_REPLACEMENTS).join("\n")),
    evidence?.figures?.html,
    markup`<h5>Last steps of ${renderLink(entries[0])}</h5>`,
    renderTimeline(attempt, recorded.record, MAX_STEPS).html,
    message && renderRow("Test said", message),
    places.length > 0 && renderRow("Code", firstOf(places.map(placeText), MAX_PLACES).join(", ")),
    patch && [markup`<h5>Patch</h5>`, renderDiff(patch, MAX_DIFF_LINES)],
    patchNotes.map((note) => markup`<p class="faint">${note}</p>`),
    entries.length > 1 && markup`<h5>All with this cause</h5><ul class="links">${links}</ul>`,
  ];
}

function renderCause(cause: Cause, isOpen: boolean): Html {
  const { blame } = cause.group;
  const outcomes = [...new Set(cause.entries.flatMap(listOutcomeFilters))].join(" ");
  return markup`<details class="card finding ${blame}" data-outcome="${outcomes}" data-blame="${blame}"${
    isOpen && " open"
  }>
${renderSummary(cause)}<div class="body">${renderBody(cause)}</div></details>`;
}

export async function renderCauses(
  { groups, summarize }: BuildReport,
  entryOf: Map<Attempt, Entry>,
  evidence: Map<Reviewed, Evidence>,
): Promise<Section> {
  const rows: Html[] = [];
  for (const group of groups.slice(0, MAX_CAUSES)) {
    const first = await summarize(group.failures[0]);
    const cause = {
      group,
      entries: [...new Set(group.failures.map(({ attempt }) => entryOf.get(attempt)!))],
      evidence: evidence.get(group.failures[0]),
      otherWords: group.screenWords.filter((words) => !first.screenWords.includes(words)),
      patchNotes: group.evidence.filter((line) => !first.evidence.includes(line)),
    };
    rows.push(renderCause(cause, groups.length === 1));
  }
  const rest = groups.length - rows.length;
  const note = rest > 0 &&
    markup`<p class="faint">And ${plural(rest, "more cause")}, whose tests are listed below.</p>`;
  return { id: "causes", title: "Causes", figure: groups.length, body: [rows, note] };
}
