// Gives elements refs (e1, e2…) that stay the same from one read of the page source to the next.
//
// Input: each screen as it is read. Output: a `View`, which maps elements to refs and back.
//
// 1. Take each element's fingerprint (identity/fingerprint.ts), and look its exact key up among the remembered ones.
// 2. For the elements that are left, try their fallback keys, except a key that two elements share.
// 3. Give every other listed element a new number. A number is never reused.
//
// Example: e4 is the Add button in the row "Tent". When that row moves down, e4 is still its button. When the row is
// deleted, e4 resolves to nothing, even though the Add button of "Lamp" now has the same position.
import type { UiElement } from "../core/element.ts";
import { factsOf, partsOf, targetOf } from "./control.ts";
import { isStepper } from "./identity/counts.ts";
import { type FallbackReason, type Fingerprint, isSameElement, takeFingerprint } from "./identity/fingerprint.ts";
import { keysOf } from "./identity/keys.ts";
import { listedElements, visibleOutline } from "./outline.ts";
import { isRowSized, listRowOf } from "./rows.ts";
import { type Screen, subtreeOf } from "./screen.ts";
import { elapsedBetween, type Moment } from "./ticking.ts";

/** A screen with refs for its elements. */
export interface View {
  screen: Screen;
  readAt: Moment;
  /** The parts of a control share one ref, which resolves to the control's target. */
  refOf(element: UiElement): string;
  /** Undefined when the element is gone, or cannot be told from its duplicates any more. */
  elementOf(ref: string): UiElement | undefined;
  /** False for a ref that no element has ever had. */
  wasIssued(ref: string): boolean;
}

/** What we know of the action that we performed since the last read. */
export interface OurAction {
  /** The ref that was acted on, and the refs of the switches that such a tap may flip. */
  refs: string[];
  isOnStepper: boolean;
}

/** Describes an action on `element` of `view`. Leave both out for an action on no element, such as going back. */
export function describeAction(view?: View, element?: UiElement): OurAction {
  if (!view || !element) return { refs: [], isOnStepper: false };
  const { screen } = view;
  // A tap on a row, or on a caption beside a switch, flips that switch.
  const [outer] = partsOf(screen, element);
  const row = listRowOf(element) ?? (outer.actionable ? outer : outer.parent ?? outer);
  const switches = isRowSized(row)
    ? subtreeOf(screen, row).filter(({ checked, visible }) => visible && checked !== undefined)
    : [];
  return {
    refs: [element, ...switches.length === 1 ? switches : []].map(view.refOf),
    isOnStepper: isStepper(factsOf(screen, element), element.live && element.attrs.class),
  };
}

/** A ref's number, with the fingerprint that its element had in one read. */
interface Entry {
  number: number;
  fingerprint: Fingerprint;
  readAt: Moment;
}

interface Fingerprinted {
  element: UiElement;
  fingerprint: Fingerprint;
}

/** How many keys of earlier screens are kept, so that going back to a screen finds its old refs. */
const MAX_EARLIER_KEYS = 5_000;
/** One exact key and up to five fallback keys. */
const MAX_KEYS_PER_ELEMENT = 6;
/** Elements of different pages can share a key, as their "Back" buttons do. */
const MAX_ENTRIES_PER_KEY = 8;

/** Issues refs, and remembers the fingerprint of each ref's element. */
export class RefRegistry {
  #lastNumber = 0;
  /** The entries under each key, newest first. */
  #entries = new Map<number, Entry[]>();
  /** When `#entries` is full it replaces this map, so the keys that have not been seen for longest are dropped. */
  #olderEntries = new Map<number, Entry[]>();
  #lastRead?: Moment;

  /** Call this on a change of session or saved screen, so that no old ref resolves to an element of the new one. */
  forget(): void {
    this.#entries = new Map();
    this.#olderEntries = new Map();
  }

  /** Pass `action` when we performed an action since the last read, and so caused the changes on the screen. */
  view(screen: Screen, readAt: Moment = { from: 0, to: 0 }, action?: OurAction): View {
    if (this.#entries.size > MAX_EARLIER_KEYS + MAX_KEYS_PER_ELEMENT * screen.all.length) {
      this.#olderEntries = this.#entries;
      this.#entries = new Map();
    }
    const recognised = this.#recognise(screen, readAt, action);
    const numbers = new Map<UiElement, number>();
    const elements = new Map<number, UiElement>();
    const assign = (element: UiElement, number: number, fingerprint = takeFingerprint(screen, element)): number => {
      numbers.set(element, number);
      elements.set(number, element);
      const entry = { number, fingerprint, readAt };
      this.#remember(fingerprint.key, entry);
      for (const { key } of fingerprint.fallbacks) this.#remember(key, entry);
      return number;
    };
    recognised.forEach(({ element, fingerprint }, number) => assign(element, number, fingerprint));
    this.#lastRead = readAt;
    const refOf = (element: UiElement) => {
      const target = targetOf(screen, element);
      return `e${numbers.get(target) ?? assign(target, ++this.#lastNumber)}`;
    };
    // The listed elements are numbered now, so that refs follow the tree's order whichever tool reads the screen first.
    for (const { element } of visibleOutline(screen).entries) refOf(element);
    const numberOf = (ref: string) => Number(ref.slice(1));
    return {
      screen,
      readAt,
      refOf,
      elementOf: (ref) => elements.get(numberOf(ref)),
      wasIssued: (ref) => numberOf(ref) <= this.#lastNumber,
    };
  }

  #entriesOf(key: number): Entry[] {
    return this.#entries.get(key) ?? this.#olderEntries.get(key) ?? [];
  }

  #remember(key: number, entry: Entry): void {
    const entries = [entry];
    for (const other of this.#entriesOf(key)) {
      if (other.number !== entry.number && entries.length < MAX_ENTRIES_PER_KEY) entries.push(other);
    }
    this.#entries.set(key, entries);
  }

  /** True when exactly one element had this key in the latest read that had the key at all. */
  #wasUnique(key: number): boolean {
    const [latest, next] = this.#entriesOf(key);
    return latest?.readAt !== next?.readAt;
  }

  /** Steps 1 and 2. Returns the screen's elements that already have a ref, by the ref's number. */
  #recognise(screen: Screen, readAt: Moment, action?: OurAction): Map<number, Fingerprinted> {
    const recognised = new Map<number, Fingerprinted>();
    const findEntry = (fingerprint: Fingerprint, key: number, reason?: FallbackReason) =>
      this.#entriesOf(key).find((entry) => {
        if (recognised.has(entry.number)) return false;
        // There is no lower bound, since a timer may have been paused between the reads.
        const elapsed = { min: 0, max: elapsedBetween(entry.readAt, readAt).max };
        const sinceAction = action && entry.readAt === this.#lastRead
          ? { isOnElement: action.refs.includes(`e${entry.number}`), isOnStepper: action.isOnStepper }
          : undefined;
        return isSameElement(entry.fingerprint, fingerprint, screen, { elapsed, action: sinceAction }, reason);
      });

    const { exact } = keysOf(screen);
    const listed = listedElements(screen);
    const unmatched: Fingerprinted[] = [];
    for (const element of screen.elements) {
      const mayHaveRef = listed.has(element) || this.#entriesOf(exact[element.node]).length > 0;
      if (!mayHaveRef || targetOf(screen, element) !== element) continue;
      const fingerprint = takeFingerprint(screen, element);
      const entry = findEntry(fingerprint, fingerprint.key);
      if (entry) recognised.set(entry.number, { element, fingerprint });
      else unmatched.push({ element, fingerprint });
    }

    const fallbacksByKey = Map.groupBy(unmatched.flatMap(({ fingerprint }) => fingerprint.fallbacks), ({ key }) => key);
    for (const { element, fingerprint } of unmatched) {
      // A fallback key that two elements share, in this read or in the earlier one, identifies neither of them.
      const usable = fingerprint.fallbacks.filter(({ key }) =>
        fallbacksByKey.get(key)!.length === 1 && this.#wasUnique(key)
      );
      const entry = usable.values().map(({ reason, key }) => findEntry(fingerprint, key, reason)).find(Boolean);
      if (entry) recognised.set(entry.number, { element, fingerprint });
    }
    return recognised;
  }
}
