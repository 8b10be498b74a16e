// The flaky tests, each with its outcomes in earlier builds and the step at which its attempts part.
import { plural } from "../../core/text.ts";
import type { Attempt, Test } from "../../recorder/analyze/attempt.ts";
import type { FlakyFind, FlakyTest, History } from "../../recorder/analyze/history_types.ts";
import { divergenceText, flakyFindText, flakyReasonText } from "../text/recorder/history.ts";
import { type Entry, filterAttributes, renderLink } from "./entries.ts";
import { type Html, markup } from "./markup.ts";
import { capitalize, type Section } from "./parts.ts";

const MAX_FLAKY = 200;
const MAX_BUILDS = 20;

/** One small bar for each build, oldest first. */
export function renderOutcomes(all: Test["outcome"][]): Html {
  const outcomes = all.slice(-MAX_BUILDS);
  const label = `The last ${plural(outcomes.length, "build")}, oldest first: ${outcomes.join(", ")}`;
  return markup`<span class="outcomes" role="img" title="${label}">${
    outcomes.map((each) => markup`<i class="${each}"></i>`)
  }</span>`;
}

function renderFlakyTest(flaky: FlakyTest, entry: Entry): Html {
  const { history, divergence } = flaky;
  return markup`<div class="padded" ${filterAttributes(entry)}><div class="heading"><h3>${renderLink(entry)}</h3>
<span class="faint">${capitalize(flakyReasonText(flaky))}</span>${
    history && history.builds > 1 && renderOutcomes(history.outcomes)
  }</div>
${divergence && markup`<p>${divergenceText(divergence)}</p>`}</div>`;
}

function renderFlakyFind(find: FlakyFind): Html {
  return markup`<div class="padded heading" data-outcome="flaky"><span class="name">${
    capitalize(flakyFindText(find))
  }</span>
${renderOutcomes(find.outcomes)}</div>`;
}

export function renderFlaky({ flaky, flakyFinds }: History, entryOf: Map<Attempt, Entry>): Section | false {
  const rows = [
    ...flaky.slice(0, MAX_FLAKY).map((each) => renderFlakyTest(each, entryOf.get(each.test.attempts[0])!)),
    ...flakyFinds.slice(0, MAX_FLAKY).map(renderFlakyFind),
  ];
  const count = flaky.length + flakyFinds.length;
  const rest = count > rows.length && markup`<p class="faint">And ${count - rows.length} more.</p>`;
  return count > 0 &&
    { id: "flaky", title: "Flaky", figure: count, body: markup`<div class="card list">${rows}</div>${rest}` };
}
