// An HTML template tag that escapes every value put into it, unless that value came from another such template.
import { Buffer } from "node:buffer";

/** Markup up to this length is joined into one piece. Longer markup is not, so that nesting never copies all screenshots. */
const MAX_JOINED_CHARS = 100_000;

export class Html {
  constructor(readonly pieces: string[]) {}

  get text(): string {
    return this.pieces.join("");
  }

  get length(): number {
    return this.pieces.reduce((sum, piece) => sum + piece.length, 0);
  }

  /** Encodes piece by piece. One string of the whole page would take twice the page's size in memory. */
  toBytes(): Uint8Array {
    const bytes = Buffer.alloc(this.pieces.reduce((sum, piece) => sum + Buffer.byteLength(piece), 0));
    let offset = 0;
    for (const piece of this.pieces) offset += bytes.write(piece, offset);
    return bytes;
  }
}

export type Part = Html | string | number | false | undefined | Part[];

function render(part: Part): string[] {
  if (part instanceof Html) return part.pieces;
  if (Array.isArray(part)) return part.flatMap(render);
  if (part === false || part === undefined) return [];
  return [String(part).replace(/[&<>"']/g, (found) => `&#${found.charCodeAt(0)};`)];
}

export function markup(strings: TemplateStringsArray, ...parts: Part[]): Html {
  const html = new Html(strings.flatMap((literal, i) => [literal, ...render(parts[i])]));
  return html.length <= MAX_JOINED_CHARS ? new Html([html.text]) : html;
}

/** Data for the page's scripts. With no `<` in it, no text can end the element or start a comment. */
export function embedJson(id: string, data: unknown): Html {
  const json = new Html([JSON.stringify(data).replaceAll("<", "\\u003c")]);
  return markup`<script type="application/json" id="${id}">${json}</script>`;
}
