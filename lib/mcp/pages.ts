// Fits a reply to the caps on characters and lines, by splitting it into pages.
//
// The input is a `Reply` and its notices, and the output is the text of each page. The steps are:
// 1. Reserve space for what every page repeats: the line that announces the cut, the head and the next step.
// 2. Fill each page with whole entries. An entry that is larger than a page is split into lines, and then anywhere.
// 3. Start each page with a line that says how to get the rest.
// For example, a tree that needs two pages starts with "Page 1 of 2: cut to fit. Repeat the call with page: 2 …".
import { usageError } from "../core/errors.ts";
import { CAPS } from "../core/limits.ts";
import { headOf, plural } from "../core/text.ts";
import type { Reply } from "../report/text/wording.ts";

/** The characters that are reserved for the line that announces a cut. */
const NOTICE_CHARS = 160;
const RESERVED_FOR_HEAD = { chars: 600, lines: 6 };

function sliceText(text: string, size: number): string[] {
  const parts: string[] = [];
  for (let at = 0; at < text.length; at += parts.at(-1)!.length) {
    parts.push(headOf(text.slice(at, at + size + 1), size));
  }
  return parts;
}

function fillPages(entries: string[], limits: { chars: number; lines: number; entries: number }): string[] {
  const pages: string[][] = [];
  let used = { chars: Infinity, lines: 0 };
  // An entry that is too long for any page is split into lines, and a line that is too long is sliced.
  const pieces = entries.flatMap((entry) =>
    entry.length < limits.chars ? entry : entry.split("\n").flatMap((line) => sliceText(line, limits.chars - 1))
  );
  for (const piece of pieces) {
    const chars = piece.length + 1;
    const lines = piece.includes("\n") ? piece.split("\n").length : 1;
    if (
      used.chars + chars > limits.chars || used.lines + lines > limits.lines || pages.at(-1)!.length === limits.entries
    ) {
      pages.push([]);
      used = { chars: 0, lines: 0 };
    }
    pages.at(-1)!.push(piece);
    used = { chars: used.chars + chars, lines: used.lines + lines };
  }
  return pages.map((page) => page.join("\n"));
}

function cutNotice(page: number, count: number, isPageable: boolean): string {
  if (!isPageable) return "Cut to fit the cap on replies; get_page_source and find_elements give more, in pages.";
  if (page === count) return `Page ${page} of ${count}, the last.`;
  return `Page ${page} of ${count}: cut to fit. Repeat the call with page: ${page + 1} for more of this same read.`;
}

/** The pages together hold the whole reply. `isPageable` is false for a tool that has no `page` argument. */
export function paginate(reply: Reply, notices: string[], maxChars: number, isPageable: boolean): string[] {
  const { lines, next, perPage = Infinity, isVerbatim } = reply;
  const all = [...notices, ...reply.head ?? []];
  // A head that would fill over half a page is not repeated. It is split into pages with the rest of the reply.
  const repeatsHead = isVerbatim || all.join("\n").length <= maxChars / 2;
  const head = repeatsHead && all.length > 0 ? headOf(all.join("\n"), Math.floor(maxChars / 2)).split("\n") : [];
  const foot = next ? [`Next: ${headOf(next, Math.floor(maxChars / 5))}`] : [];
  // The same space is reserved for the head whether or not it has one-off notices, so that two reads of one screen
  // break into pages at the same places.
  const headChars = Math.max(head.join("\n").length, Math.min(RESERVED_FOR_HEAD.chars, Math.floor(maxChars / 4)));
  const chars = maxChars - NOTICE_CHARS - headChars - foot.join().length - 2;
  const limits = {
    chars,
    lines: CAPS.treeLines - Math.max(head.length, RESERVED_FOR_HEAD.lines) - 2,
    entries: perPage,
  };
  const bodies = isVerbatim
    ? sliceText(lines.join("\n"), chars)
    : fillPages(repeatsHead ? lines : [...all, ...lines], limits);
  if (bodies.length <= 1) return [[...head, ...bodies, ...foot].join("\n")];
  return bodies.map((body, i) => [cutNotice(i + 1, bodies.length, isPageable), ...head, body, ...foot].join("\n"));
}

export function selectPage(pages: string[], page: number): string {
  if (page <= pages.length) return pages[page - 1];
  throw usageError(
    `There is no page ${page}: the reply has ${plural(pages.length, "page")}`,
    "ask for an earlier page",
  );
}
