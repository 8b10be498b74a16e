// Parses the JSON of a log line. Appium cuts a body or a result at 1,024 characters, and ends it with an ellipsis.
//
// Example: `{"using":"id","value":"long_na...` gives `{using: "id", value: "long_na…"}`, and `[{"a":1},{"a` gives `[{a: 1}]`.

export interface LoggedJson {
  value: unknown;
  isCut: boolean;
}

/** A longer text is no body or result that Appium wrote, so only its start is read. */
const MAX_CHARS = 8192;

function tryParse(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

/** Returns the ways to complete the JSON, the fullest first: by ending its last string, or at its last comma. */
function listCompletions(text: string): string[] {
  let closers = "";
  let isInString = false;
  let atLastComma: string[] = [];
  for (let i = 0; i < text.length; i++) {
    const char = text[i];
    if (char === '"') isInString = !isInString;
    else if (isInString) i += char === "\\" ? 1 : 0;
    else if (char === "{" || char === "[") closers = (char === "{" ? "}" : "]") + closers;
    else if (char === "}" || char === "]") closers = closers.slice(1);
    else if (char === ",") atLastComma = [text.slice(0, i) + closers];
  }
  const withoutHalfEscape = text.replace(/(?<!\\)((?:\\\\)*)\\(?:u[\da-f]{0,3})?$/i, "$1");
  return [isInString ? `${withoutHalfEscape}…"${closers}` : text + closers, ...atLastComma];
}

/** Returns undefined for a text that is not JSON, such as the `**SECURE**` that stands for a sensitive body. */
export function parseLoggedJson(logged: string): LoggedJson | undefined {
  const text = logged.slice(0, MAX_CHARS).trim();
  // Most commands have no such text, and a parse that fails takes a hundred times as long as one that works.
  if (text === "") return undefined;
  const uncut = text.replace(/(\.{3}|…)$/, "");
  const whole = uncut === text ? tryParse(text) : undefined;
  if (whole !== undefined) return { value: whole, isCut: false };
  const value = listCompletions(uncut).values().map(tryParse).find((each) => each !== undefined);
  return value === undefined ? undefined : { value, isCut: true };
}
