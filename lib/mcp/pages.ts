import { UserError } from "../core/errors.ts";
import { CAPS } from "../core/limits.ts";
import { headOf, plural } from "../core/text.ts";
import type { Reply } from "./tool.ts";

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

/** A reply split to fit the caps. Its pages together hold all of it. */
export class Pages {
  readonly #head: string[];
  readonly #foot: string[];
  readonly #bodies: string[];

  constructor({ head = [], lines, next, perPage = Infinity, isVerbatim }: Reply, notes: string[], maxChars: number) {
    const all = [...notes, ...head];
    // Under a low cap, a long head is paged like the rest instead of crowding it out.
    const repeatsHead = isVerbatim || all.join("\n").length <= maxChars / 2;
    this.#head = repeatsHead && all.length > 0 ? headOf(all.join("\n"), Math.floor(maxChars / 2)).split("\n") : [];
    this.#foot = next ? [`Next: ${headOf(next, Math.floor(maxChars / 5))}`] : [];
    // A head gets the same room whether or not it has one-off notes, so that two reads of a screen break at the same places.
    const headChars = Math.max(this.#head.join("\n").length, Math.min(HEAD.chars, Math.floor(maxChars / 4)));
    const headLines = Math.max(this.#head.length, HEAD.lines);
    const chars = maxChars - NOTICE_CHARS - headChars - this.#foot.join().length - 2;
    this.#bodies = isVerbatim ? slices(lines.join("\n"), chars) : pack(repeatsHead ? lines : [...all, ...lines], {
      chars,
      lines: CAPS.treeLines - headLines - 2,
      entries: perPage,
    });
  }

  get count(): number {
    return Math.max(1, this.#bodies.length);
  }

  /** `isPageable` is false for a tool with no `page` argument. */
  text(page: number, isPageable: boolean): string {
    if (page > this.count) {
      throw new UserError(
        `There is no page ${page}: the reply has ${plural(this.count, "page")}`,
        "ask for an earlier page",
      );
    }
    const notice = !isPageable
      ? "Cut to fit the cap on replies; get_page_source and find_elements give more, in pages."
      : page < this.count
      ? `Page ${page} of ${this.count}: cut to fit. Repeat the call with page: ${page + 1} for more of this same read.`
      : `Page ${page} of ${this.count}, the last.`;
    return [...this.count > 1 ? [notice] : [], ...this.#head, ...this.#bodies.slice(page - 1, page), ...this.#foot]
      .join("\n");
  }
}
