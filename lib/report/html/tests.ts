// The list of tests. Each opens to show its attempts, with their failures and timelines.
import { oneLine, plural } from "../../core/text.ts";
import type { Attempt } from "../../recorder/analyze/attempt.ts";
import type { Reviewed } from "../../recorder/analyze/review.ts";
import type { BuildReport } from "../build/model.ts";
import { placeText, shortId } from "../text/recorder/groups.ts";
import { eventText, headline } from "../text/recorder/record.ts";
import { failureText } from "../text/recorder/run.ts";
import { durationText } from "../text/recorder/time.ts";
import { sessionText } from "../text/session/session.ts";
import { type Entry, filterAttributes } from "./entries.ts";
import type { Evidence } from "./failure.ts";
import { renderOutcomes } from "./flaky.ts";
import { type Html, markup } from "./markup.ts";
import { capitalize, renderBadge, renderBlame, renderRow, type Section } from "./parts.ts";
import { renderTimeline } from "./timeline.ts";

const MAX_ATTEMPTS = 10;
/** How many of an attempt's records are listed. Its heals come last, so they cannot crowd out its failure. */
const MAX_RECORDS = 10;
/** The characters of all timelines together. The failures come first, so they get the larger shares. */
const TIMELINE_CHARS = 3_000_000;
const USUAL_STEP_CHARS = 180;
const STEPS = { min: 5, max: 300 };
/** An attempt with a failure gets this many times the steps of one without. */
const FAILURE_WEIGHT = 8;

function renderOutcome({ outcome, test }: Entry): Html {
  const label = test ? capitalize(outcome) : outcome === "failed" ? "Likely failure" : "No result";
  return renderBadge(label, outcome);
}

/** Shares the characters for timelines among the attempts. What one does not use goes to those after it. */
class TimelineBudget {
  leftOut = 0;
  #chars = TIMELINE_CHARS;
  #weight: number;

  constructor(entries: Entry[]) {
    this.#weight = entries.reduce((sum, entry) => sum + weightOf(entry) * listAttempts(entry).length, 0);
  }

  render(entry: Entry, attempt: Attempt, failure?: Reviewed): Html {
    const share = this.#chars * weightOf(entry) / this.#weight / USUAL_STEP_CHARS;
    const maxSteps = this.#chars <= 0 ? 0 : Math.min(Math.max(Math.floor(share), STEPS.min), STEPS.max);
    const { html, leftOut } = renderTimeline(attempt, failure?.recorded.record, maxSteps);
    this.#chars -= html.length;
    this.#weight -= weightOf(entry);
    this.leftOut += leftOut;
    return html;
  }
}

const weightOf = ({ failures }: Entry) => failures.some(isCertain) ? FAILURE_WEIGHT : 1;
const listAttempts = ({ attempts }: Entry) => attempts.slice(-MAX_ATTEMPTS);
const isHeal = ({ recorded }: Reviewed) => recorded.record.healedBy !== undefined;
const isCertain = ({ grade, attempt }: Reviewed) => grade === "likely" || attempt.outcome === "failed";

function renderFailure(failure: Reviewed, report: BuildReport, evidence?: Evidence): Html {
  const { record } = failure.recorded;
  if (!evidence && !isCertain(failure)) return markup`<p class="faint">${headline(record)}</p>`;
  const place = report.placeOf(failure);
  // The test went on past a healed find, so its message is about something else.
  const message = !isHeal(failure) && failureText(failure.attempt);
  const body = markup`<p class="cause">${capitalize(evidence?.cause ?? eventText(record))}</p>
${message && renderRow("Test said", message)}${place && renderRow("Code", placeText(place))}${evidence?.facts}
${evidence?.figures?.html}<p class="faint">Record ${shortId(failure)}</p>`;
  return isCertain(failure)
    ? body
    : markup`<details class="doubtful"><summary>${headline(record)}</summary>${body}</details>`;
}

export function renderTests(
  report: BuildReport,
  entries: Entry[],
  evidence: Map<Reviewed, Evidence>,
): Section & { omissions: string[] } {
  const listed = entries.filter(({ anchor }) => anchor);
  const budget = new TimelineBudget(listed);

  function renderAttempt(entry: Entry, attempt: Attempt): Html {
    const { attempts } = entry;
    const failures = entry.failures.filter((failure) => failure.attempt === attempt)
      .sort((a, b) => Number(isHeal(a)) - Number(isHeal(b)));
    const heading = attempts.length > 1 && markup`<h4>Attempt ${attempts.indexOf(attempt) + 1} of ${attempts.length}
${renderBadge(capitalize(attempt.outcome ?? "unknown"), attempt.outcome)}</h4>`;
    const sessions = attempt.slices.slice(0, 2).filter(({ session }) => session.summary.id !== "")
      .map(({ session }) => markup`<p class="faint">Session ${oneLine(sessionText(session.summary), 200)}</p>`);
    const rest = failures.length - MAX_RECORDS;
    return markup`${heading}${
      failures.slice(0, MAX_RECORDS).map((each) => renderFailure(each, report, evidence.get(each)))
    }
${rest > 0 && markup`<p class="faint">And ${plural(rest, "more record")}.</p>`}
<h5>Timeline</h5>${budget.render(entry, attempt, failures.find(isCertain))}${sessions}`;
  }

  function renderEntry(entry: Entry): Html {
    const { anchor, name, test, attempts, blames } = entry;
    const history = test && report.history?.ofTest.get(test.key);
    const where = [test?.suite && oneLine(test.suite, 200), test?.place && placeText(test.place)].filter(Boolean);
    const ms = attempts.reduce((sum, attempt) => sum + attempt.ms, 0);
    return markup`<details ${filterAttributes(entry)}><summary>${renderOutcome(entry)}
<span class="name"><b>${name}</b> <span class="faint">${where.join(", ")}</span></span>
${entry.isHealed && renderBadge("Healed", "healed")}${blames.map(renderBlame)}${
      history && history.builds > 1 && renderOutcomes(history.outcomes)
    }
<span class="duration">${durationText(ms)}</span></summary>
<div class="body" id="${anchor}">${
      listAttempts(entry).map((attempt) => renderAttempt(entry, attempt))
    }</div></details>`;
  }

  const rows = listed.map(renderEntry);
  const unlisted = entries.length - listed.length;
  const omissions = [
    unlisted > 0 && `the last ${unlisted} of the ${entries.length} tests`,
    budget.leftOut > 0 && `${plural(budget.leftOut, "step")} of long timelines (report --timeline shows a whole one)`,
  ];
  const hint = !report.review.tests &&
    markup`<p class="faint">No test results were given, so a failed assertion looks like a pass here. Add --junit FILE to tell them apart.</p>`;
  return {
    id: "tests",
    title: report.review.tests ? "Tests" : "Sessions",
    figure: entries.length,
    body: markup`${hint}<div class="card list">${rows}</div>`,
    omissions: omissions.filter((each) => each !== false),
  };
}
