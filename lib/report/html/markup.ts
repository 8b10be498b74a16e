// An HTML template tag that escapes every value put into it, unless that value came from another such template.

export class Html {
  constructor(readonly text: string) {}
}

export type Part = Html | string | number | false | undefined | Part[];

const MAX_JOINED_CHARS = 100_000;

/**
 * `join` gives one flat string, which takes less memory than V8's tree of added strings. Long texts are added, because
 * `join` would copy all the screenshots at each level of nesting.
 */
function concatenate(texts: string[]): string {
  const length = texts.reduce((sum, text) => sum + text.length, 0);
  return length <= MAX_JOINED_CHARS ? texts.join("") : texts.reduce((all, text) => all + text);
}

function render(part: Part): string {
  if (part instanceof Html) return part.text;
  if (Array.isArray(part)) return concatenate(part.map(render));
  if (part === false || part === undefined) return "";
  return String(part).replace(/[&<>"']/g, (found) => `&#${found.charCodeAt(0)};`);
}

export function markup(strings: TemplateStringsArray, ...parts: Part[]): Html {
  return new Html(concatenate(strings.map((literal, i) => literal + render(parts[i]))));
}

/** Data for the page's scripts. With no `<` in it, no text can end the element or start a comment. */
export function embedJson(id: string, data: unknown): Html {
  const json = new Html(JSON.stringify(data).replaceAll("<", "\\u003c"));
  return markup`<script type="application/json" id="${id}">${json}</script>`;
}
