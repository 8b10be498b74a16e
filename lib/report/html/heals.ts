// The locators that `--heal` repaired during the run, and whether the tests proved each repair.
import { excerpt } from "../../core/text.ts";
import type { Attempt } from "../../recorder/analyze/attempt.ts";
import type { Heal } from "../../recorder/analyze/heals.ts";
import { findText } from "../text/recorder/steps.ts";
import { type Entry, renderLink } from "./entries.ts";
import { type Html, markup } from "./markup.ts";
import { renderBadge, renderRow, type Section } from "./parts.ts";

const MAX_HEALS = 200;
const MAX_LINKS = 20;
const MAX_LOCATOR_CHARS = 600;

function renderHeal({ locator, repair, attempts, verified }: Heal, entryOf: Map<Attempt, Entry>): Html {
  const [from, to] = [locator, repair].map((find) => excerpt(findText(find), MAX_LOCATOR_CHARS));
  const entries = [...new Set(attempts.map((attempt) => entryOf.get(attempt)!))];
  const items = [
    verified ? renderBadge("Verified", "passed") : renderBadge("Not verified", "flaky"),
    ...entries.slice(0, MAX_LINKS).map(renderLink),
    ...entries.length > MAX_LINKS ? [`and ${entries.length - MAX_LINKS} more`] : [],
  ];
  return markup`<div class="padded" data-outcome="healed" data-blame="test">
<ul class="links">${items.map((item) => markup`<li>${item}</li>`)}</ul>
${renderRow("Not found", from)}${renderRow("Healed as", to, "passed")}</div>`;
}

export function renderHeals(heals: Heal[], entryOf: Map<Attempt, Entry>): Section {
  const rows = heals.slice(0, MAX_HEALS).map((heal) => renderHeal(heal, entryOf));
  const cut = heals.length > MAX_HEALS && ` The first ${MAX_HEALS} are shown.`;
  return {
    id: "heals",
    title: "Healed locators",
    figure: heals.length,
    body: markup`<p class="faint">These locators are broken until the tests are patched.
A repair is verified when every test that used it passed.${cut}</p><div class="card list">${rows}</div>`,
  };
}
