import type { Find, Subject, TestStep } from "../record.ts";
import { elementIdOf, type TestRequest } from "./requests.ts";
import type { Secrets } from "./secrets.ts";

const MOST_STEPS = 8;
const MOST_ELEMENTS = 300;
const LONGEST_FIND = 1000;

/** Equal for repeats of a request, whether it finds one element or all. */
export function keyOf({ verb, target }: Omit<Subject, "kind">): string {
  return JSON.stringify([verb, target]);
}

/** The key of the find that a request is, or that gave it its element. */
export function findKeyOf({ target }: Subject): string | undefined {
  return typeof target === "object" ? keyOf({ verb: "find", target }) : undefined;
}

export function redacted({ kind, verb, target }: Subject, hide: (text: string) => string): Subject {
  const inFind = (find: Subject["target"]): Subject["target"] =>
    typeof find === "object" ? { using: find.using, value: hide(find.value), within: inFind(find.within) } : find;
  return { kind, verb: hide(verb), target: inFind(target) };
}

/** The last requests of a session, and how it found its elements. */
export class Trail {
  /** `lookedAt` is set when the step only found or read an element: the key of that find. */
  readonly #entries: { step: TestStep; text: string; lookedAt?: string }[] = [];
  readonly #elements = new Map<string, Find>();

  constructor(readonly secrets: Secrets) {}

  subjectOf({ kind, verb, elementId, find }: TestRequest): Subject {
    const element = elementId === undefined ? undefined : this.#elements.get(elementId) ?? "unknown";
    return { kind, verb, target: find ? { ...find, within: element } : element };
  }

  /** Notes that the elements in a reply came from this subject's find. */
  remember({ target }: Subject, value: unknown): void {
    if (typeof target !== "object" || JSON.stringify(target).length > LONGEST_FIND) return;
    for (const id of [value].flat().slice(0, MOST_ELEMENTS / 3).map(elementIdOf)) {
      if (id === undefined) continue;
      this.#elements.delete(id);
      this.#elements.set(id, target);
      if (this.#elements.size > MOST_ELEMENTS) this.#elements.delete(this.#elements.keys().next().value!);
    }
  }

  log(subject: Subject, { matches, error }: Pick<TestStep, "matches" | "error">): void {
    const step = { ...redacted(subject, (text) => this.secrets.inLog(text)), matches, error, count: 1, at: 0 };
    const [text, findKey] = [JSON.stringify(step), findKeyOf(subject)];
    const isLook = subject.kind === "find" || subject.kind === "read";
    const isPlain = matches === undefined && error === undefined;
    // "click X" says all that finding and checking X did.
    while (!isLook && findKey !== undefined && this.#entries.at(-1)?.lookedAt === findKey) this.#entries.pop();
    // A wait may poll a few requests in turn, and must not flush out what led to it.
    const repeat = this.#entries.slice(isLook || !isPlain ? -3 : -1).find((entry) => entry.text === text);
    if (repeat) repeat.step.count++;
    else this.#entries.push({ step, text, lookedAt: isLook && isPlain ? findKey : undefined });
    if (this.#entries.length > MOST_STEPS) this.#entries.shift();
  }

  steps(): TestStep[] {
    return this.#entries.map(({ step }) => ({ ...step }));
  }
}
