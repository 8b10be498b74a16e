// Where the build's time went, and the advice on how to save some.
import { excerpt } from "../../core/text.ts";
import type { Advice, LocatorTime, TimeProfile } from "../../recorder/analyze/time_types.ts";
import { findText } from "../text/recorder/steps.ts";
import { adviceText, durationText, listTimeParts, TIME_PART_NAMES, totalTimeText } from "../text/recorder/time.ts";
import { type Html, markup } from "./markup.ts";
import { capitalize, renderBadge, renderStackedBar, type Section } from "./parts.ts";

const MAX_ADVICE = 20;
const MAX_LOCATORS = 100;

function renderAdvice(advice: Advice): Html {
  const badge = advice.savingMs > 0
    ? renderBadge(`Up to ${durationText(advice.savingMs)}`, "passed")
    : advice.kind === "near_timeout"
    ? renderBadge("May fail", "flaky")
    : renderBadge("Not measured");
  return markup`<li>${badge} <span>${adviceText(advice)}</span></li>`;
}

function renderLocators(locators: LocatorTime[]): Html {
  const rows = locators.slice(0, MAX_LOCATORS).map(({ find, count, notFound, ms }) =>
    markup`<tr><td><code>${excerpt(findText(find), 300)}</code><td>${count}<td>${notFound}<td>${durationText(ms)}`
  );
  const title = locators.length > rows.length
    ? `The ${rows.length} costliest of ${locators.length} locators`
    : "The time of each locator";
  return markup`<details><summary>${title}</summary>
<table class="costs"><tr><th>Locator<th>Finds<th>Not found<th>Time${rows}</table></details>`;
}

export function renderTime(profile: TimeProfile): Section {
  const { advice, locators } = profile;
  const parts = listTimeParts(profile);
  const legend = parts.map(({ part, ms, percent }) =>
    markup`<li class="part-${part}"><span class="name">${capitalize(TIME_PART_NAMES[part])}</span>
<b>${percent}%</b> <span class="duration">${durationText(ms)}</span></li>`
  );
  const rest = advice.length - MAX_ADVICE;
  return {
    id: "time",
    title: "Time",
    figure: totalTimeText(profile),
    body: markup`<div class="card padded">${
      renderStackedBar(parts.map(({ part, ms }) => ({ tone: `part-${part}`, value: ms })))
    }
<ul class="parts">${legend}</ul>
${advice.length > 0 && markup`<h5>Advice</h5><ul class="advice">${advice.slice(0, MAX_ADVICE).map(renderAdvice)}</ul>`}
${rest > 0 && markup`<p class="faint">And ${rest} more.</p>`}
${locators.length > 0 && renderLocators(locators)}</div>`,
  };
}
