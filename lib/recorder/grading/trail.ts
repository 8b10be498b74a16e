import type { Clock } from "../../core/clock.ts";
import { headOf } from "../../core/text.ts";
import { idIn } from "../../platform/requests.ts";
import { type Find, stepKey, type Subject, type TestStep } from "../record.ts";
import type { TestRequest } from "./requests.ts";
import type { Secrets } from "./secrets.ts";

const MAX_STEPS = 12;
const MAX_READINGS = 1000;
const MAX_ELEMENTS = 300;
const LONGEST_FIND = 1000;
const LONGEST_VALUE = 500;

/** The key of the find that a request is, or that gave it its element. */
export function findKeyOf({ target }: Pick<Subject, "target">): string | undefined {
  return typeof target === "object" ? stepKey({ verb: "find", target }) : undefined;
}

export function redacted({ kind, verb, target, nth }: Subject, hide: (text: string) => string): Subject {
  const inFind = (find: Subject["target"]): Subject["target"] =>
    typeof find === "object" ? { using: find.using, value: hide(find.value), within: inFind(find.within) } : find;
  return { kind, verb: hide(verb), target: inFind(target), nth };
}

/** The last requests of a session, the values that it read, and how it found its elements. */
export class Trail {
  /** Oldest first. */
  readonly readings: TestStep[] = [];
  /** `lookedAt` is set when the step only found or checked an element: the key of that find. */
  readonly #entries: { step: TestStep; text: string; lookedAt?: string }[] = [];
  readonly #elements = new Map<string, { find: Find; nth?: number }>();

  constructor(readonly secrets: Secrets, readonly clock: Clock) {}

  subjectOf({ kind, verb, elementId, find }: TestRequest): Subject {
    const known = elementId === undefined ? undefined : this.#elements.get(elementId);
    const element = elementId === undefined ? undefined : known?.find ?? "unknown";
    return { kind, verb, target: find ? { ...find, within: element } : element, nth: known?.nth };
  }

  /** Notes that the elements in a reply came from this subject's find. */
  remember({ target }: Subject, value: unknown): void {
    if (typeof target !== "object" || JSON.stringify(target).length > LONGEST_FIND) return;
    for (const [nth, id] of [value].flat().slice(0, MAX_ELEMENTS / 3).map(idIn).entries()) {
      if (id === undefined) continue;
      this.#elements.delete(id);
      this.#elements.set(id, { find: target, nth: nth || undefined });
      if (this.#elements.size > MAX_ELEMENTS) this.#elements.delete(this.#elements.keys().next().value!);
    }
  }

  log(subject: Subject, { matches, error, value: read }: Pick<TestStep, "matches" | "error" | "value">): void {
    const findKey = findKeyOf(subject);
    const value = read && headOf(this.secrets.inValue(read, findKey ?? ""), LONGEST_VALUE);
    const facts = { ...redacted(subject, (text) => this.secrets.inLog(text)), matches, error, value };
    const [text, at] = [JSON.stringify(facts), this.clock.date()];
    const isLook = subject.kind === "find" || subject.kind === "read";
    const isPlain = matches === undefined && error === undefined && value === undefined;
    // "click X", or the text of X, says all that finding and checking X did.
    const saysMore = !isLook || value !== undefined;
    while (saysMore && findKey !== undefined && this.#entries.at(-1)?.lookedAt === findKey) this.#entries.pop();
    // A wait may poll a few requests in turn, and must not flush out what led to it.
    const recent = this.#entries.slice(value === undefined && (isLook || !isPlain) ? -3 : -1);
    const repeat = recent.find((entry) => entry.text === text)?.step;
    if (repeat) return void Object.assign(repeat, { count: repeat.count + 1, at });
    const step = { ...facts, count: 1, at };
    this.#entries.push({ step, text, lookedAt: isLook && isPlain ? findKey : undefined });
    if (this.#entries.length > MAX_STEPS) this.#entries.shift();
    if (value !== undefined && this.readings.push(step) > MAX_READINGS) this.readings.shift();
  }

  steps(): TestStep[] {
    return this.#entries.map(({ step }) => ({ ...step }));
  }
}
