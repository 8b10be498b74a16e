// The locators that were healed during the run, and the patch.
import { Buffer, isUtf8 } from "node:buffer";
import { excerpt, plural } from "../../core/text.ts";
import type { Attempt } from "../../recorder/analyze/attempt.ts";
import type { Heal } from "../../recorder/analyze/heals.ts";
import { findText } from "../text/recorder/steps.ts";
import { type Entry, renderLink } from "./entries.ts";
import { type Html, markup } from "./markup.ts";
import { renderBadge, renderRow, type Section } from "./parts.ts";

const PATCH_FILE = "repairs.patch";
const MAX_PATCH_BYTES = 500_000;
const MAX_PATCH_LINES = 600;
const MAX_LINE_CHARS = 400;
const MAX_HEALS = 200;
const MAX_LINKS = 20;

const FILE_HEADER = /^(--- "?a\/|\+\+\+ "?b\/|diff --git )/;
const LINE_CLASSES: Record<string, string> = { "+": "plus", "-": "minus", "@": "hunk" };

export function renderDiff(patch: string, maxLines: number): Html {
  const lines = patch.trimEnd().split(/\r?\n/);
  const rows = lines.slice(0, maxLines).map((line) =>
    markup`<span class="${FILE_HEADER.test(line) ? "file" : LINE_CLASSES[line[0]]}">${
      excerpt(line.replaceAll("\t", "    "), MAX_LINE_CHARS)
    }\n</span>`
  );
  const rest = lines.length - rows.length;
  return markup`<pre class="diff">${rows}${
    rest > 0 && markup`<span class="hunk">… and ${plural(rest, "more line")}</span>`
  }</pre>`;
}

/** The link holds the patch's exact bytes. The clipboard holds only text, so Copy is offered only for UTF-8. */
export function renderPatch(patch: Uint8Array, applyCommand = "git apply"): Section {
  const text = new TextDecoder().decode(patch);
  const actions = patch.length > MAX_PATCH_BYTES
    ? markup`<span>The patch is too large to be saved from this page. Print it with <code>report --format patch</code>.</span>`
    : markup`<a class="button" download="${PATCH_FILE}" href="data:text/x-diff;base64,${
      Buffer.from(patch).toString("base64")
    }">Save ${PATCH_FILE}</a>
${isUtf8(patch) && markup`<button data-copy data-needs-script hidden>Copy</button>`}
<span>Apply it with <code>${applyCommand} ${PATCH_FILE}</code></span>`;
  return {
    id: "patch",
    title: "Patch",
    figure: plural(text.match(/^\+\+\+ "?b\//gm)?.length ?? 0, "file"),
    body: markup`<div class="card padded"><div class="actions">${actions}</div>${
      renderDiff(text, MAX_PATCH_LINES)
    }</div>`,
  };
}

export function renderHeals(heals: Heal[], entryOf: Map<Attempt, Entry>): Section {
  const rows = heals.slice(0, MAX_HEALS).map(({ locator, repair, attempts, verified }) => {
    const entries = [...new Set(attempts.flatMap((attempt) => entryOf.get(attempt) ?? []))];
    const links = entries.slice(0, MAX_LINKS).map((entry) => markup`<li>${renderLink(entry)}</li>`);
    return markup`<div class="padded">${renderRow("Not found", excerpt(findText(locator), 600), "failed")}
${renderRow("Healed as", excerpt(findText(repair), 600), "passed")}
<ul class="links"><li>${
      verified ? renderBadge("Verified", "passed") : renderBadge("Not verified", "flaky")
    }</li>${links}
${entries.length > MAX_LINKS && markup`<li>and ${entries.length - MAX_LINKS} more</li>`}</ul></div>`;
  });
  return {
    id: "heals",
    title: "Healed locators",
    figure: heals.length,
    body: markup`<p class="faint">These locators are broken, and will fail again until the tests are patched.
A repair is verified when every test that used it passed.${
      heals.length > MAX_HEALS && ` The first ${MAX_HEALS} are shown.`
    }</p>
<div class="card list">${rows}</div>`,
  };
}
