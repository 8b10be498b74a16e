// An HTML template tag that escapes every value put into it, unless that value came from another such template.

export class Html {
  constructor(readonly text: string) {}
}

export type Part = Html | string | number | false | undefined | Part[];

function render(part: Part): string {
  if (part instanceof Html) return part.text;
  if (part === false || part === undefined) return "";
  if (!Array.isArray(part)) return String(part).replace(/[&<>"']/g, (found) => `&#${found.charCodeAt(0)};`);
  // V8 adds strings without copying them, whereas `join` would copy every screenshot at each level of nesting.
  return part.reduce<string>((text, each) => text + render(each), "");
}

export function markup(strings: TemplateStringsArray, ...parts: Part[]): Html {
  return new Html(strings.reduce((text, literal, i) => text + literal + render(parts[i]), ""));
}

/** Data for the page's scripts. With no `<` in it, no text can end the element or start a comment. */
export function embedJson(id: string, data: unknown): Html {
  const json = new Html(JSON.stringify(data).replaceAll("<", "\\u003c"));
  return markup`<script type="application/json" id="${id}">${json}</script>`;
}
