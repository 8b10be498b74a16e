import type { UiElement } from "../core/element.ts";
import { targetOf } from "./control.ts";
import { identify } from "./identity.ts";
import { visibleOutline } from "./outline.ts";
import type { Screen } from "./screen.ts";

/** A screen with refs for its elements. */
export interface View {
  screen: Screen;
  /** The parts of a control share one ref, which leads to its target. */
  refOf(element: UiElement): string;
  /** Undefined when the element is gone, or can no longer be told from its twins. */
  elementOf(ref: string): UiElement | undefined;
  /** False for a ref that no element has ever had. */
  wasIssued(ref: string): boolean;
}

/** Keys remembered beyond the current screen's own, so that going back finds the old refs. */
const REMEMBERED = 5_000;

/** Hands out refs that follow elements across reads. A number is never given to a second element. */
export class RefBook {
  #issued = 0;
  #numbers = new Map<number, number>();
  #older = new Map<number, number>();

  /** For a change of session or file: no old ref may land on an element there. */
  forget(): void {
    [this.#numbers, this.#older] = [new Map(), new Map()];
  }

  view(screen: Screen): View {
    if (this.#numbers.size > REMEMBERED + 2 * screen.all.length) {
      [this.#older, this.#numbers] = [this.#numbers, new Map()];
    }
    const { exact, loose } = identify(screen);
    const numbers = new Map<UiElement, number>();
    const elements = new Map<number, UiElement>();
    const bind = (element: UiElement, number: number): number => {
      numbers.set(element, number);
      elements.set(number, element);
      this.#numbers.set(exact[element.node], number);
      const key = loose[element.node];
      if (key !== undefined) this.#numbers.set(key, number);
      return number;
    };
    for (const keys of [exact, loose]) {
      for (const element of screen.elements) {
        if (targetOf(screen, element) !== element) continue;
        const key = keys[element.node];
        const known = key === undefined ? undefined : this.#numbers.get(key) ?? this.#older.get(key);
        if (known !== undefined && !numbers.has(element) && !elements.has(known)) bind(element, known);
      }
    }
    const refOf = (element: UiElement) => {
      const target = targetOf(screen, element);
      return `e${numbers.get(target) ?? bind(target, ++this.#issued)}`;
    };
    // Numbered now, so that refs run down the tree whichever tool reads the screen first.
    for (const { element } of visibleOutline(screen).entries) refOf(element);
    const numberOf = (ref: string) => Number(ref.slice(1));
    return {
      screen,
      refOf,
      elementOf: (ref) => elements.get(numberOf(ref)),
      wasIssued: (ref) => numberOf(ref) <= this.#issued,
    };
  }
}
