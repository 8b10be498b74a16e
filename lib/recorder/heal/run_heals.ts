// What the heals of one run have shown about one app. All sessions of that app share it.
import { keepNewest } from "../../core/collections.ts";
import { type Find, findKey } from "../trace/subject.ts";

/** Locators and screens that hold an order number would otherwise pile up. */
const MAX_REPAIRS = 1000;
const MAX_LAYOUTS = 50;

export interface ProvenRepair {
  locator: Find;
  /** When and by which run the baseline that gave the repair was captured. */
  at: number;
  run?: string;
}

export class RunHeals {
  readonly #repairs = new Map<string, ProvenRepair>();
  /** The layouts that have stayed the same between two reads, oldest first. */
  readonly #settled = new Set<string>();

  repairOf(find: Find): ProvenRepair | undefined {
    return this.#repairs.get(findKey(find));
  }

  addRepair(find: Find, repair: ProvenRepair): void {
    if (this.#repairs.size < MAX_REPAIRS) this.#repairs.set(findKey(find), repair);
  }

  hasSettled(layout: string): boolean {
    return this.#settled.has(layout);
  }

  addSettled(layout: string): void {
    this.#settled.add(layout);
    keepNewest(this.#settled, MAX_LAYOUTS);
  }
}
