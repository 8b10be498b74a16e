// The patch, with a link that saves it.
import { Buffer } from "node:buffer";
import { excerpt, plural } from "../../core/text.ts";
import { hideTypedText } from "../build/shown_patch.ts";
import { type Html, markup } from "./markup.ts";
import type { Section } from "./parts.ts";

const PATCH_FILE = "repairs.patch";
const MAX_PATCH_CHARS = 500_000;
const MAX_PATCH_LINES = 600;
const MAX_LINE_CHARS = 400;

const FILE_HEADER = /^(--- "?a\/|\+\+\+ "?b\/)/;
const LINE_CLASSES: Record<string, string> = { "+": "plus", "-": "minus", "@": "hunk" };

/** The context lines are not shown, because a line near a locator may well type a password. */
export function renderDiff(patch: string, maxLines: number): Html {
  const lines = patch.split(/\r?\n/).filter((line) => line[0] in LINE_CLASSES);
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

/** Returns the reason why the page must not hold a copy of the patch, if there is one. */
function explainNoCopy(text: string, shown: string): string | undefined {
  if (text.length > MAX_PATCH_CHARS) return "is too large";
  return shown === text ? undefined : "quotes text that the tests type, which may be a password";
}

/** The link holds the patch's exact bytes. The clipboard holds only text, so Copy is offered only for UTF-8. */
export function renderPatch(patch: Uint8Array, applyCommand = "git apply"): Section {
  const text = new TextDecoder().decode(patch);
  const isUtf8 = !text.includes("\ufffd");
  const shown = hideTypedText(text);
  const whyNoCopy = explainNoCopy(text, shown);
  const actions = whyNoCopy
    ? markup`<span>This page has no copy of the patch, because the patch ${whyNoCopy}.
Take ${PATCH_FILE} from the record folder, or print it with <code>report --format patch</code>.</span>`
    : markup`<a class="button" download="${PATCH_FILE}" href="data:text/x-diff;base64,${
      Buffer.from(patch).toString("base64")
    }">Save ${PATCH_FILE}</a>
${isUtf8 && markup`<button data-copy data-needs-script hidden>Copy</button>`}
<span>Apply it with <code>${applyCommand} ${PATCH_FILE}</code></span>`;
  return {
    id: "patch",
    title: "Patch",
    figure: plural(text.match(/^\+\+\+ "?b\//gm)?.length ?? 0, "file"),
    body: markup`<div class="card padded"><div class="actions">${actions}</div>${
      renderDiff(shown, MAX_PATCH_LINES)
    }</div>`,
  };
}
