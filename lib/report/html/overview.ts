// The top of the page: the tally, and the bar with the links to the sections and the filters.
import type { BuildReport } from "../build/model.ts";
import { BLAME_LABELS, causesText } from "../text/recorder/groups.ts";
import { runText, tallyText } from "../text/recorder/run.ts";
import { type Entry, listOutcomeFilters } from "./entries.ts";
import { type Html, markup } from "./markup.ts";
import { capitalize, renderStackedBar, type Section } from "./parts.ts";

/** A test that passed only because of a heal is counted apart, so that a healed build does not look green. */
function renderTally(entries: Entry[]): Html | false {
  const outcomes = entries.filter(({ test }) => test)
    .map(({ outcome, isHealed }) => isHealed && outcome === "passed" ? "healed" : outcome);
  const counts = ["failed", "healed", "flaky", "passed", "skipped"]
    .map((tone) => ({ tone, value: outcomes.filter((outcome) => outcome === tone).length }))
    .filter(({ value }) => value > 0);
  const legend = counts.map(({ tone, value }) => markup`<li class="${tone}"><b>${value}</b> ${tone}</li>`);
  return counts.length > 0 &&
    markup`<div class="tally"><ul class="legend">${legend}</ul>${renderStackedBar(counts)}</div>`;
}

export function renderHeader({ review, groups }: BuildReport, entries: Entry[]): Html {
  return markup`<header><div><h1>${capitalize(tallyText(review))}</h1>
${groups.length > 0 && markup`<p class="lead">${causesText(groups)}</p>`}<p class="faint">${runText(review)}</p></div>
${renderTally(entries)}</header>`;
}

/** Several warnings are folded, so that they do not push the causes off the first screen. */
export function renderWarnings(lines: string[]): Html | false {
  if (lines.length <= 1) return lines.length > 0 && markup`<p class="warning">${lines[0]}</p>`;
  const rest = lines.slice(1).map((line) => markup`<p>${line}</p>`);
  return markup`<details class="warning"><summary>${lines[0]} <b>More warnings…</b></summary>${rest}</details>`;
}

function renderSelect(name: string, options: [value: string, label: string][]): Html | false {
  return options.length > 0 &&
    markup`<select name="${name}" aria-label="${capitalize(name)}"><option value="">Any ${name}</option>
${options.map(([value, label]) => markup`<option value="${value}">${label}</option>`)}</select>`;
}

/** The filters offer only the values that occur. They are hidden until the script shows them. */
export function renderToolbar(sections: Section[], entries: Entry[]): Html {
  const outcomes = new Set(entries.flatMap(listOutcomeFilters));
  const blames = new Set<string>(entries.flatMap(({ blames }) => blames));
  const links = sections.map(({ id, title }) => markup`<a href="#${id}">${title}</a>`);
  return markup`<div class="toolbar"><nav aria-label="Sections">${links}</nav>
<form role="search" autocomplete="off" data-needs-script hidden>
<input type="search" name="text" aria-label="Search" placeholder="Search tests and locators ( / )">
${renderSelect("blame", Object.entries(BLAME_LABELS).filter(([blame]) => blames.has(blame)))}
${renderSelect("outcome", [...outcomes].map((each) => [each, capitalize(each)]))}
</form></div><p id="filter-status" class="faint" role="status"></p>`;
}
