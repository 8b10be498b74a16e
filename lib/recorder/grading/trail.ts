import type { Locator } from "../../core/locator.ts";
import { escapeUnseen, headOf } from "../../core/text.ts";
import { printLocator } from "../../locator/syntax/target.ts";
import { elementIdOf, type Kind, type TestCommand } from "./requests.ts";
import type { Secrets } from "./secrets.ts";

/** What a command is about, in terms of locators, since an element's id changes from one find to the next. */
export interface Subject {
  /** Equal for repeats of a command, whether it finds one element or all. */
  key: string;
  /** The key of the find behind an element that is read or acted on. */
  foundBy?: string;
  /** Not yet cleared of secrets. */
  text: string;
  locator?: Locator;
  within?: string;
}

interface Step {
  /** Set when the step only found or read an element: the key of that find. */
  lookedAt?: string;
  line: string;
  count: number;
}

const MOST_STEPS = 8;
const MOST_ELEMENTS = 300;
const LONGEST_NAME = 1000;

export function shorten(text: string, length: number): string {
  return escapeUnseen(headOf(text, length)) + (text.length > length ? "…" : "");
}

/** The last commands of a session, and how it found its elements. */
export class Trail {
  readonly #steps: Step[] = [];
  readonly #elements = new Map<string, { name: string; find: Subject }>();

  constructor(readonly secrets: Secrets) {}

  subjectOf({ kind, verb, elementId, locator }: TestCommand): Subject {
    const element = elementId === undefined ? undefined : this.#elements.get(elementId);
    const name = element?.name ?? (elementId && "an element");
    if (kind === "find") {
      const text = [verb, locator && printLocator(locator), name && `under ${name}`].filter(Boolean).join(" ");
      return { key: text, text, locator, within: name };
    }
    const text = name ? `${verb} ${verb === "type" ? "into " : kind === "read" ? "of " : ""}${name}` : verb;
    return { ...element?.find, key: text, foundBy: element?.find.key, text };
  }

  /** Notes that the elements in a reply came from this find. */
  remember(find: Subject, value: unknown): void {
    const name = find.text.replace(/^find /, "");
    if (name.length > LONGEST_NAME) return;
    for (const id of [value].flat().slice(0, MOST_ELEMENTS / 3).map(elementIdOf)) {
      if (id === undefined) continue;
      this.#elements.delete(id);
      this.#elements.set(id, { name, find });
      if (this.#elements.size > MOST_ELEMENTS) this.#elements.delete(this.#elements.keys().next().value!);
    }
  }

  log(kind: Kind, { key, text, foundBy }: Subject, remark?: string): void {
    const line = shorten(this.secrets.inLog(text), 200) + (remark ? `: ${remark}` : "");
    const isLook = kind === "find" || kind === "read";
    // "click X" says all that finding and checking X did.
    while (!isLook && foundBy !== undefined && this.#steps.at(-1)?.lookedAt === foundBy) this.#steps.pop();
    // A wait may poll a few commands in turn, and must not flush out what led to it.
    const repeat = this.#steps.slice(remark || isLook ? -3 : -1).find((step) => step.line === line);
    if (repeat) repeat.count++;
    else this.#steps.push({ line, count: 1, lookedAt: isLook && !remark ? foundBy ?? key : undefined });
    if (this.#steps.length > MOST_STEPS) this.#steps.shift();
  }

  lines(): string[] {
    return this.#steps.map(({ line, count }) => count > 1 ? `${line} (${count} times)` : line);
  }
}
