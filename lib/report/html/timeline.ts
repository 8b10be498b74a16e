// One attempt's timeline: its steps with waits folded, each with a bar that shows when it ran and for how long.
import { plural } from "../../core/text.ts";
import type { Attempt } from "../../recorder/analyze/attempt.ts";
import type { TestRecord } from "../../recorder/analyze/record.ts";
import { foldSteps, type TimedStep } from "../../recorder/analyze/steps.ts";
import { endOf } from "../../recorder/trace/model.ts";
import { isSameTarget } from "../../recorder/trace/subject.ts";
import { findText, stepResult, subjectText } from "../text/recorder/steps.ts";
import { durationText } from "../text/recorder/time.ts";
import { type Html, markup } from "./markup.ts";
import { percentOf } from "./parts.ts";

export interface Timeline {
  html: Html;
  /** How many steps are not shown. */
  leftOut: number;
}

interface Span {
  from: number;
  to: number;
}

const MAX_STEP_CHARS = 300;
/** A timeline that is cut keeps this many steps after the failure, which are usually the teardown. */
const STEPS_AFTER_FAILURE = 2;
/** A bar is at least this share of the attempt, so that a quick step can still be seen. */
const MIN_BAR_SHARE = 0.005;

function isStepOf({ step, first, last }: TimedStep, { kind, subject, at }: TestRecord): boolean {
  return kind !== "last screen" && step.verb === subject.verb && isSameTarget(step.target, subject.target) &&
    first.at <= at && endOf(last) >= at;
}

/** `start` is when the attempt began. The bar shows the step's place within `span`. */
function renderStep({ step, first, last }: TimedStep, isFailure: boolean, start: number, span: Span): Html {
  const total = span.to - span.from;
  const ms = endOf(last) - first.at;
  const repair = first.healedBy ?? last.healedBy;
  const result = [stepResult(step), repair && `healed as ${findText(repair)}`].filter(Boolean).join(" ");
  const tone = repair
    ? "healed"
    : isFailure
    ? "failed"
    : step.matches === 0 || step.error !== undefined
    ? "flaky"
    : undefined;
  const width = Math.max(ms, total * MIN_BAR_SHARE);
  const x = Math.min(first.at - span.from, total - width);
  return markup`<tr${tone && markup` class="${tone}"`}><td>${((first.at - start) / 1000).toFixed(1)} s<td>${
    subjectText(step, MAX_STEP_CHARS)
  }${result && markup` <em>${result}</em>`}<td><svg height="8"><rect x="${percentOf(x, total)}" width="${
    percentOf(width, total)
  }" height="8"/></svg><td>${durationText(ms)}`;
}

const renderGap = (count: number) =>
  count > 0 && markup`<tr class="gap"><td><td>${plural(count, "step")} left out<td><td>`;

/** A timeline of more than `maxSteps` keeps those that lead up to the failure, or else to its end. */
export function renderTimeline(attempt: Attempt, failure: TestRecord | undefined, maxSteps: number): Timeline {
  const steps = attempt.slices.flatMap(({ commands }) => foldSteps(commands)).sort((a, b) => a.first.at - b.first.at);
  if (steps.length === 0) return { html: markup`<p class="faint">No step was recorded.</p>`, leftOut: 0 };
  const failed = failure ? steps.findIndex((step) => isStepOf(step, failure)) : -1;
  const end = failed < 0 ? steps.length : Math.min(steps.length, Math.max(maxSteps, failed + 1 + STEPS_AFTER_FAILURE));
  const from = Math.max(0, end - maxSteps);
  const start = Math.min(...attempt.slices.map(({ commands }) => commands[0].at));
  const shown = steps.slice(from, end);
  const span = { from: shown[0]?.first.at, to: Math.max(...shown.map(({ last }) => endOf(last))) };
  const rows = shown.map((step, i) => renderStep(step, from + i === failed, start, span));
  const html = markup`<table class="timeline">${renderGap(from)}${rows}${renderGap(steps.length - end)}</table>`;
  return { html, leftOut: steps.length - rows.length };
}
