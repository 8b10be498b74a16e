// The causes of a red build. Each is one row that says whose fault it is and what to do, and opens to show the evidence.
import { excerpt, firstOf, plural, quoteShort } from "../../core/text.ts";
import type { Attempt } from "../../recorder/analyze/attempt.ts";
import type { Reviewed } from "../../recorder/analyze/review.ts";
import type { FailureGroup } from "../build/model.ts";
import { placeText, sizeText } from "../text/recorder/groups.ts";
import { failureText } from "../text/recorder/run.ts";
import { type Entry, renderLink } from "./entries.ts";
import type { Evidence } from "./failure.ts";
import { type Html, markup, type Part } from "./markup.ts";
import { capitalize, renderBlame, renderRow, type Section } from "./parts.ts";
import { renderDiff } from "./repairs.ts";

const MAX_CAUSES = 400;
const MAX_PLACES = 5;
const MAX_DIFF_LINES = 30;

const renderLine = (label: string, text: Part) => markup`<span><b>${label}</b> ${text}</span>`;

function renderSummary(group: FailureGroup, evidence?: Evidence): Html {
  const { blame, title, cause, screenWords, nextStep } = group;
  const words = screenWords.map((each) => markup`<q>${quoteShort(each, 200)}</q> `);
  const lines = [
    markup`<span>${capitalize(cause)}</span>`,
    words.length > 0 && renderLine("The screen says", words),
    evidence?.repair && renderLine("Repair", markup`<code class="repair">${excerpt(evidence.repair, 160)}</code>`),
    renderLine("Next", capitalize(nextStep)),
  ];
  const thumbnail = evidence?.figures && markup`<span class="thumbnail">${evidence.figures.thumbnail}</span>`;
  return markup`<summary><span class="verdict"><b>${sizeText(group)}</b> ${renderBlame(blame)}</span>
<span class="story"><h3>${title}</h3>${lines}</span>${thumbnail}</summary>`;
}

function renderCause(group: FailureGroup, entries: Entry[], isOpen: boolean, evidence?: Evidence): Html {
  const { blame, places, patch, failures: [first] } = group;
  const message = failureText(first.attempt);
  const source = entries.length > 1 &&
    markup`<p class="faint">This evidence is from the first test, ${renderLink(entries[0])}.</p>`;
  const outcomes = entries.some(({ isFlaky }) => isFlaky) ? "failed flaky" : "failed";
  return markup`<details class="card ${blame}" data-outcome="${outcomes}" data-blame="${blame}"${isOpen && " open"}>
${renderSummary(group, evidence)}<div class="body">
${message && renderRow("Test said", message)}${
    places.length > 0 && renderRow("Code", firstOf(places.map(placeText), MAX_PLACES).join(", "))
  }
${evidence?.facts}${evidence?.figures?.html}${source}${
    patch && [markup`<h5>Patch</h5>`, renderDiff(patch, MAX_DIFF_LINES)]
  }
<h5>Affected</h5><ul class="links">${
    entries.map((entry) => markup`<li>${renderLink(entry)}</li>`)
  }</ul></div></details>`;
}

export function renderCauses(
  groups: FailureGroup[],
  entryOf: Map<Attempt, Entry>,
  evidence: Map<Reviewed, Evidence>,
): Section {
  const rows = groups.slice(0, MAX_CAUSES).map((group) => {
    const entries = [...new Set(group.failures.map(({ attempt }) => entryOf.get(attempt)!))];
    return renderCause(group, entries, groups.length === 1, evidence.get(group.failures[0]));
  });
  const rest = groups.length - rows.length;
  return {
    id: "causes",
    title: "Causes",
    figure: groups.length,
    body: [
      rows,
      rest > 0 && markup`<p class="faint">And ${plural(rest, "more cause")}, whose tests are listed below.</p>`,
    ],
  };
}
