// The locators that `--heal` repaired during the run. Each opens to show its screen beside the baseline.
import { excerpt, plural } from "../../core/text.ts";
import type { Attempt } from "../../recorder/analyze/attempt.ts";
import type { Heal } from "../../recorder/analyze/heals.ts";
import { findText } from "../text/recorder/steps.ts";
import { type Entry, renderLink } from "./entries.ts";
import { type Html, markup } from "./markup.ts";
import { renderBadge, type Section } from "./parts.ts";
import type { Figures } from "./screens/figures.ts";

const MAX_HEALS = 200;
const MAX_LINKS = 50;
const MAX_LOCATOR_CHARS = 600;

function renderHeal({ locator, repair, verified }: Heal, entries: Entry[], isOpen: boolean, figures?: Figures): Html {
  const [from, to] = [locator, repair].map((find) => excerpt(findText(find), MAX_LOCATOR_CHARS));
  const tone = verified ? "passed" : "flaky";
  const links = entries.slice(0, MAX_LINKS).map((entry) => markup`<li>${renderLink(entry)}</li>`);
  const rest = entries.length > MAX_LINKS && markup`<li>and ${entries.length - MAX_LINKS} more</li>`;
  const thumbnail = figures && markup`<span class="thumbnail">${figures.thumbnail}</span>`;
  return markup`<details class="card finding ${tone}" data-outcome="healed" data-blame="test"${
    isOpen && " open"
  }><summary>
<span class="verdict"><b>${plural(entries.length, "test")}</b> ${
    renderBadge(verified ? "Verified" : "Not verified", tone)
  }</span>
<span class="story"><h3>${from} not found</h3><span><b>Healed as</b> <code class="repair">${to}</code></span></span>
${thumbnail}</summary><div class="body">${figures?.html}<h5>Used by</h5><ul class="links">${links}${rest}</ul></div></details>`;
}

/** `isFirstSection` is true when no cause stands above the heals. A single heal is then shown open. */
export function renderHeals(
  heals: Heal[],
  entryOf: Map<Attempt, Entry>,
  figures: Map<Heal, Figures | undefined>,
  isFirstSection: boolean,
): Section {
  const rows = heals.slice(0, MAX_HEALS).map((heal) => {
    const entries = [...new Set(heal.attempts.map((attempt) => entryOf.get(attempt)!))];
    return renderHeal(heal, entries, isFirstSection && heals.length === 1, figures.get(heal));
  });
  const cut = heals.length > MAX_HEALS && ` The first ${MAX_HEALS} are shown.`;
  return {
    id: "heals",
    title: "Healed locators",
    figure: heals.length,
    body: markup`<p class="faint">These locators are broken until the tests are patched.
A repair is verified when every test that used it passed.${cut}</p>${rows}`,
  };
}
