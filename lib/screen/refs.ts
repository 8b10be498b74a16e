import type { UiElement } from "../core/element.ts";
import { targetOf } from "./control.ts";
import { keysOf } from "./identity/keys.ts";
import { type Excuse, isSameMark, type Mark, markOf } from "./identity/marks.ts";
import { listedElements, visibleOutline } from "./outline.ts";
import type { Screen } from "./screen.ts";
import { elapsedBetween, type Moment } from "./ticking.ts";

/** A screen with refs for its elements. */
export interface View {
  screen: Screen;
  readAt: Moment;
  /** The parts of a control share one ref, which leads to its target. */
  refOf(element: UiElement): string;
  /** Undefined when the element is gone, or can no longer be told from its twins. */
  elementOf(ref: string): UiElement | undefined;
  /** False for a ref that no element has ever had. */
  wasIssued(ref: string): boolean;
}

interface Entry {
  number: number;
  mark: Mark;
  readAt: Moment;
}

/** Keys remembered beyond the current screen's own, so that going back finds the old refs. */
const REMEMBERED = 5_000;
/** An element has at most this many keys. */
const KEYS_EACH = 6;
/** How many pages may each have their own "Back", say. */
const ENTRIES_A_KEY = 8;

/** Hands out refs that follow elements across reads. A number is never given to a second element. */
export class RefBook {
  #issued = 0;
  /** The latest first. */
  #entries = new Map<number, Entry[]>();
  #older = new Map<number, Entry[]>();
  #lastRead?: Moment;

  /** For a change of session or file: no old ref may land on an element there. */
  forget(): void {
    [this.#entries, this.#older] = [new Map(), new Map()];
  }

  /** `afterAction` says that what has changed since the last read is our own doing. */
  view(screen: Screen, readAt: Moment = { from: 0, to: 0 }, afterAction = false): View {
    if (this.#entries.size > REMEMBERED + KEYS_EACH * screen.all.length) {
      [this.#older, this.#entries] = [this.#entries, new Map()];
    }
    const known = this.#recognise(screen, readAt, afterAction);
    const numbers = new Map<UiElement, number>();
    const elements = new Map<number, UiElement>();
    const bind = (element: UiElement, number: number, mark = markOf(screen, element)): number => {
      numbers.set(element, number);
      elements.set(number, element);
      const entry = { number, mark, readAt };
      this.#file(mark.key, entry);
      for (const spare of mark.spares) this.#file(spare.key, entry);
      return number;
    };
    known.forEach(({ element, mark }, number) => bind(element, number, mark));
    this.#lastRead = readAt;
    const refOf = (element: UiElement) => {
      const target = targetOf(screen, element);
      return `e${numbers.get(target) ?? bind(target, ++this.#issued)}`;
    };
    // Numbered now, so that refs run down the tree whichever tool reads the screen first.
    for (const { element } of visibleOutline(screen).entries) refOf(element);
    const numberOf = (ref: string) => Number(ref.slice(1));
    return {
      screen,
      readAt,
      refOf,
      elementOf: (ref) => elements.get(numberOf(ref)),
      wasIssued: (ref) => numberOf(ref) <= this.#issued,
    };
  }

  #under(key: number): Entry[] {
    return this.#entries.get(key) ?? this.#older.get(key) ?? [];
  }

  #file(key: number, entry: Entry): void {
    const entries = [entry];
    for (const other of this.#under(key)) {
      if (other.number !== entry.number && entries.length < ENTRIES_A_KEY) entries.push(other);
    }
    this.#entries.set(key, entries);
  }

  /** The elements that have had a number, by that number. */
  #recognise(screen: Screen, readAt: Moment, afterAction: boolean): Map<number, { element: UiElement; mark: Mark }> {
    const known = new Map<number, { element: UiElement; mark: Mark }>();
    const { exact } = keysOf(screen);
    const listed = listedElements(screen);
    const recall = (mark: Mark, key: number, excuse?: Excuse) =>
      this.#under(key).find((entry) => {
        // A timer may have been paused meanwhile.
        const elapsed = { least: 0, most: elapsedBetween(entry.readAt, readAt).most };
        const since = { elapsed, byOurAction: afterAction && entry.readAt === this.#lastRead };
        return !known.has(entry.number) && isSameMark(entry.mark, mark, screen, since, excuse);
      });
    const unknown: { element: UiElement; mark: Mark }[] = [];
    for (const element of screen.elements) {
      const mayHaveOne = listed.has(element) || this.#under(exact[element.node]).length > 0;
      if (!mayHaveOne || targetOf(screen, element) !== element) continue;
      const mark = markOf(screen, element);
      const entry = recall(mark, mark.key);
      if (entry) known.set(entry.number, { element, mark });
      else unknown.push({ element, mark });
    }
    const sharing = Map.groupBy(unknown.flatMap(({ mark }) => mark.spares), ({ key }) => key);
    for (const { element, mark } of unknown) {
      // A spare key that two elements share says nothing of either.
      const spares = mark.spares.filter(({ key }) => sharing.get(key)!.length === 1 && this.#isUnshared(key));
      const entry = spares.values().map(({ excuse, key }) => recall(mark, key, excuse)).find(Boolean);
      if (entry) known.set(entry.number, { element, mark });
    }
    return known;
  }

  #isUnshared(key: number): boolean {
    const [latest, next] = this.#under(key);
    return latest?.readAt !== next?.readAt;
  }
}
