import { usageError } from "../core/errors.ts";
import { CAPS } from "../core/limits.ts";
import { headOf, plural } from "../core/text.ts";
import type { Reply } from "../report/text/wording.ts";

/** Room for the line that announces a cut. */
const NOTICE_CHARS = 160;
const HEAD = { chars: 600, lines: 6 };

function slices(text: string, size: number): string[] {
  const parts: string[] = [];
  for (let at = 0; at < text.length; at += parts.at(-1)!.length) {
    parts.push(headOf(text.slice(at, at + size + 1), size));
  }
  return parts;
}

function pack(entries: string[], most: { chars: number; lines: number; entries: number }): string[] {
  const pages: string[][] = [];
  let used = { chars: Infinity, lines: 0 };
  // An entry that no page could hold goes line by line, and such a line piece by piece.
  const pieces = entries.flatMap((entry) =>
    entry.length < most.chars ? entry : entry.split("\n").flatMap((line) => slices(line, most.chars - 1))
  );
  for (const piece of pieces) {
    const [chars, lines] = [piece.length + 1, piece.includes("\n") ? piece.split("\n").length : 1];
    if (used.chars + chars > most.chars || used.lines + lines > most.lines || pages.at(-1)!.length === most.entries) {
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

/** Splits a reply to fit the caps; the pages together hold all of it. `isPageable` is false for a tool with no `page`. */
export function paginate(reply: Reply, notices: string[], maxChars: number, isPageable: boolean): string[] {
  const { lines, next, perPage = Infinity, isVerbatim } = reply;
  const all = [...notices, ...reply.head ?? []];
  // Under a low cap, a long head is paged like the rest instead of crowding it out.
  const repeatsHead = isVerbatim || all.join("\n").length <= maxChars / 2;
  const head = repeatsHead && all.length > 0 ? headOf(all.join("\n"), Math.floor(maxChars / 2)).split("\n") : [];
  const foot = next ? [`Next: ${headOf(next, Math.floor(maxChars / 5))}`] : [];
  // A head gets the same room whether or not it has one-off notes, so that two reads of a screen break at the same places.
  const headChars = Math.max(head.join("\n").length, Math.min(HEAD.chars, Math.floor(maxChars / 4)));
  const chars = maxChars - NOTICE_CHARS - headChars - foot.join().length - 2;
  const most = { chars, lines: CAPS.treeLines - Math.max(head.length, HEAD.lines) - 2, entries: perPage };
  const bodies = isVerbatim ? slices(lines.join("\n"), chars) : pack(repeatsHead ? lines : [...all, ...lines], most);
  if (bodies.length <= 1) return [[...head, ...bodies, ...foot].join("\n")];
  return bodies.map((body, i) => [cutNotice(i + 1, bodies.length, isPageable), ...head, body, ...foot].join("\n"));
}

export function pageOf(pages: string[], page: number): string {
  if (page <= pages.length) return pages[page - 1];
  throw usageError(
    `There is no page ${page}: the reply has ${plural(pages.length, "page")}`,
    "ask for an earlier page",
  );
}
