// Recognises the lines of an Appium log that tell of a request, whatever the server's version and log options.
//
// Input: the lines of the log. Output: a `LogEntry` for each line that matters.
//
// A line is known by the words that follow its last tag. Whatever stands before those words is its head, in which a time
// and a session's id may be anywhere, so a prefix from a CI service or from Docker does no harm. These are one request:
//
//   2020-06-10 19:04:05:576 - [HTTP] --> POST /wd/hub/session/ID/element        (1.x: the body is on the next line)
//   [c443aa6e][HTTP] --> POST /session/ID/element {"using":"id","value":"pay"}  (2.10 and 3)
//   {"level":"info","message":"[c443aa6e][HTTP] --> POST /session/ID/element {…}","timestamp":"…"}
import { asObject, asText } from "../../core/json.ts";
import { MAX_LINE_CHARS } from "./lines.ts";

/** The words that start each kind of message. The entry's text is what follows them. */
const MARKERS = {
  request: "--> ",
  body: String.raw`(?<=\[HTTP\] )(?=\{)`,
  reply: "<-- ",
  result: String.raw`Responding to client with driver\.`,
  error: "Encountered internal error running command: ",
  errorCode: "Matched (?:W3C|JSONWP) error code .{1,60}? to ",
  noRoute: "No route found",
  proxied: String.raw`Got (?:an unexpected )?response with status \d+: `,
  implicitWait: String.raw`Waiting up to (?=\d+ ?ms for condition)`,
  created: String.raw`New \w+ session created successfully, session `,
  ended: "(?:Closing|Ending) session, cause was '",
  removed: "Removing session ",
  sourceFollows: "Page source requested through 'printPageSourceOnFindFailure'",
  serverStart: "Welcome to Appium",
};

type MarkerKind = keyof typeof MARKERS;

export interface LogEntry {
  kind: Exclude<MarkerKind, "sourceFollows"> | "source";
  text: string;
  /** Absent if the line has no timestamp. */
  at?: number;
  /** The first 8 characters of the session's id, if the line has them. */
  signature?: string;
}

const KINDS = Object.keys(MARKERS) as MarkerKind[];
const MARKER = new RegExp(`\\] +(?:${Object.values(MARKERS).map((marker) => `(${marker})`).join("|")})`);
const MAX_HEAD_CHARS = 300;
/** Appium writes colours with negative numbers too. Some CI services drop the escape character, or show it as a symbol. */
// deno-lint-ignore no-control-regex
const COLOUR = /[\x1b\u241b\ufffd]\[[\d;-]*m/g;
const BARE_COLOUR = /\[\d{1,2}(?:;-?\d{1,3}){0,2}m/g;
/** Appium puts a colon before the milliseconds. A time with no milliseconds is too coarse to measure a pause by. */
const TIME = /.*(\d{4}-\d\d-\d\d)[ T](\d\d:\d\d:\d\d)[:.,](\d{3})/;
const SIGNATURE = /[[(]([\da-f]{8})[\])]/;
const JSON_ENTRY = /^[^{[]{0,100}(?=\{"(?:context|level|message|timestamp)":)/;
/** The head of a line of a page source. Appium 1 repeats the head on every line, and later versions on the first only. */
const SOURCE_HEAD = /^(?:[^<"]{0,300}\] |[\d:.TZ -]{20,30} )?(?=\s*<(?!--))/;

/** A log names no time zone, and is in UTC unless the server had --local-timezone. */
function readTime(head: string): number | undefined {
  const parts = TIME.exec(head);
  return parts ? Date.parse(`${parts[1]}T${parts[2]}.${parts[3]}Z`) || undefined : undefined;
}

function removeColours(line: string): string {
  const plain = line.replace(COLOUR, "");
  return /\]\[(?:0|39)m/.test(plain) ? plain.replace(BARE_COLOUR, "") : plain;
}

export class EntryReader {
  /** The lines so far of an entry that `--log-format pretty_json` wrote. */
  #json?: string;
  /** The page source so far, and the entry that announced it. */
  #source?: { entry: LogEntry; lines: string[]; chars: number };

  constructor(readonly onEntry: (entry: LogEntry) => void) {}

  add(line: string): void {
    if (this.#json !== undefined) {
      const json = this.#json + line;
      this.#json = line.startsWith("  ") && json.length < MAX_LINE_CHARS ? json : undefined;
      if (line === "}") return this.#addJson(json);
      if (this.#json !== undefined) return;
    }
    const prefix = JSON_ENTRY.exec(line)?.[0];
    if (prefix !== undefined) this.#addJson(line.slice(prefix.length));
    else if (line === "{") this.#json = line;
    else this.#addText(removeColours(line));
  }

  /** Passes on a page source that has been read to its end. */
  flush(): void {
    const source = this.#source;
    this.#source = undefined;
    if (source?.lines.length) this.onEntry({ ...source.entry, text: source.lines.join("\n") });
  }

  #addJson(json: string): void {
    let parsed: unknown;
    try {
      parsed = JSON.parse(json);
    } catch {
      // A log that is cut short starts or ends with half an entry.
      return;
    }
    const { message, timestamp } = asObject(parsed);
    this.#addText(removeColours(asText(message)), asText(timestamp));
  }

  #addText(line: string, timestamp = ""): void {
    if (this.#source) {
      const head = SOURCE_HEAD.exec(line)?.[0];
      if (head !== undefined) {
        this.#source.chars += line.length;
        if (this.#source.chars < 2 * MAX_LINE_CHARS) this.#source.lines.push(line.slice(head.length));
        return;
      }
      this.flush();
    }
    const match = MARKER.exec(line.slice(0, MAX_HEAD_CHARS));
    const head = line.slice(0, (match?.index ?? 0) + 1);
    // The same words inside a body or a result are the app's text, and not the server's.
    if (!match || /["{]/.test(head)) return;
    const kind = KINDS[match.findIndex((group, i) => i > 0 && group !== undefined) - 1];
    const isHttp = kind === "request" || kind === "reply";
    if (isHttp && !head.endsWith("[HTTP]")) return;
    const entry: LogEntry = {
      kind: kind === "sourceFollows" ? "source" : kind,
      text: line.slice(match.index + match[0].length),
      at: isHttp ? readTime(timestamp || head) : undefined,
      signature: isHttp ? undefined : SIGNATURE.exec(head)?.[1],
    };
    if (kind === "sourceFollows") this.#source = { entry, lines: [], chars: 0 };
    else this.onEntry(entry);
  }
}
