// Collects the baselines of one session's current test, and stores them only if that test does not fail.
//
// Input: the finds that succeed, and the captures. Output: whether the screen must be captured before the next action.
// A find needs no capture when:
// 1. a fresh baseline has the same find after the same step; or
// 2. a fresh baseline of the same step shows its element; or
// 3. the screen of the find before it shows its element, since most taps leave the screen where it is.
// For example, the first run captures the checkout screen once for `gift` and `pay`, and the second captures nothing.
import type { Screen } from "../../screen/screen.ts";
import { type Capture, matchFind, shows } from "../capture/capture.ts";
import { mayChangeScreen, mayHaveFailedByHold, wasFound } from "../trace/commands.ts";
import { type Command, endOf } from "../trace/model.ts";
import { type Find, findKey, findOf, isSameTarget, placeKey, type StepBefore, stepKey } from "../trace/subject.ts";
import { isSecretField } from "../trace/mask_screen.ts";
import type { BaselineFile, BaselineFind, StoredBaseline } from "./files.ts";
import type { BaselineStore, StoredFind } from "./store.ts";

/** How many baselines of a step are searched for a new locator. */
const MAX_SEARCHED = 5;
/** In a session whose tests have no visible end, the oldest finds are stored once this many are waiting. */
const MAX_WAITING = 200;
const MAX_PASSWORD_FIELDS = 100;

export class BaselineCollector {
  /** The finds since the last action that have not been looked up yet, or that no baseline accounts for. */
  readonly #unplaced = new Map<string, BaselineFind>();
  /** The finds since the last action whose screen is only assumed. */
  #assumed: BaselineFind[] = [];
  /** What this test will add to the store, by `placeKey`, oldest first. */
  readonly #waiting = new Map<string, StoredFind>();
  /** When each find since the last action first had no match, by `placeKey`. */
  readonly #missingSince = new Map<string, number>();
  /** The test has been healed, so nothing of it is stored, however long it goes on. */
  #isHealed = false;
  /** The screen of the latest find. */
  #current?: StoredBaseline;
  #parsed?: { path: string; screen?: Screen };
  readonly #passwordFields = new Map<string, number[]>();

  constructor(readonly store: BaselineStore, readonly appPackage?: string) {}

  /** Takes a command with its reply. If it is a find with no match, adds to it what passing tests have shown about it. */
  noteCommand(command: Command): void {
    const { store } = this;
    const { after, healedBy } = command;
    const find = findOf(command)!;
    if (mayHaveFailedByHold(command)) store.notes.forbidHolding(command);
    if (mayChangeScreen(command) && command.error === undefined) this.#noteAction();
    else if (wasFound(command) && !healedBy) this.#noteFound(find, after, endOf(command));
    else if (command.matches === 0 || healedBy) {
      if (healedBy) this.#isHealed = true;
      else if (this.#missingSince.size < MAX_WAITING) this.#missingSince.getOrInsert(placeKey(find, after), command.at);
      command.wasFoundBefore = store.wasFound(find, after) || undefined;
      command.wasAbsentBefore = store.notes.absenceOf(find, after)?.isExpected;
    }
  }

  /** Notes that the find's first match is a password field. */
  notePasswordField(find: Find): void {
    if (this.#passwordFields.size < MAX_PASSWORD_FIELDS) this.#passwordFields.set(findKey(find), [0]);
  }

  /** True when a baseline shows that this element is a password field, whatever its locator says. */
  isPassword(find?: Find, nth = 0): boolean {
    return Boolean(find && this.#passwordFields.get(findKey(find))?.includes(nth));
  }

  /** Looks up the finds since the last action. Resolves to true if no baseline accounts for one of them. */
  async needsCapture(): Promise<boolean> {
    for (const [key, hit] of this.#unplaced) if (await this.#place(hit)) this.#unplaced.delete(key);
    return this.#unplaced.size > 0;
  }

  /**
   * Returns a function that takes the capture of the present screen, which may arrive after the test has gone on.
   * A find is kept even if the screen has lost its element, so that no later run pays for the same capture.
   */
  expectCapture(origin: Pick<BaselineFile, "at" | "session" | "before">): (capture: Capture) => Promise<void> {
    const unplaced = [...this.#unplaced.values()];
    const assumed = this.#assumed;
    this.#noteAction();
    return async (capture) => {
      if (capture.source === undefined || unplaced.length + assumed.length === 0) return;
      const baseline = await this.store.prepare(capture, origin);
      for (const hit of assumed) if (await shows(await this.#parse(baseline), hit)) await this.#add(hit, baseline);
      for (const hit of unplaced) await this.#add(hit, baseline);
    };
  }

  /** Forgets the screens on both sides of a step, because the test may have gone astray there. */
  discardAround(step?: StepBefore): void {
    const isNear = ({ hit }: StoredFind) => stepKey(hit.after) === stepKey(step) || isSameTarget(hit, step?.target);
    const screens = new Set([...this.#waiting.values()].filter(isNear).map(({ baseline }) => baseline));
    for (const [key, { baseline }] of this.#waiting) if (screens.has(baseline)) this.#waiting.delete(key);
  }

  discard(): void {
    this.#waiting.clear();
    this.#current = undefined;
    this.#isHealed = false;
    this.#noteAction();
  }

  commit(): void {
    for (const { hit, baseline } of this.#waiting.values()) this.store.add(hit, baseline);
    this.#waiting.clear();
  }

  /** `at` is when the test got the element. */
  #noteFound(find: Find, after: StepBefore | undefined, at: number): void {
    const key = placeKey(find, after);
    if (this.#unplaced.size >= MAX_WAITING || this.#unplaced.has(key)) return;
    const since = this.#missingSince.get(key);
    this.#unplaced.set(key, { ...find, after, waitedMs: since && Math.max(0, at - since) });
  }

  /** The screen may change now, so a later capture would not be the screen of the finds so far. */
  #noteAction(): void {
    this.#unplaced.clear();
    this.#missingSince.clear();
    this.#assumed = [];
  }

  /** Resolves to false if no baseline accounts for the find. */
  async #place(hit: BaselineFind): Promise<boolean> {
    const known = this.#waiting.get(placeKey(hit, hit.after)) ?? this.store.findFresh(hit);
    if (known) {
      this.#arriveAt(known);
      return true;
    }
    for (const baseline of this.store.listFreshAfter(hit.after).slice(0, MAX_SEARCHED)) {
      if (!await shows(await this.#parse(baseline), hit)) continue;
      await this.#add(hit, baseline);
      return true;
    }
    // A locator that has also been found after another step may mean another element here.
    const isUsedElsewhere = this.store.wasFoundAfterOtherStep(hit) ||
      this.#waiting.values().some((other) => isSameTarget(other.hit, hit));
    const screen = this.#current && !isUsedElsewhere ? await this.#parse(this.#current) : undefined;
    // A tap in a dialog usually closes the dialog.
    if (!screen || screen.elements.some(({ region }) => region === "modal") || !await shows(screen, hit)) return false;
    await this.#add({ ...hit, isAssumed: true }, this.#current!);
    return true;
  }

  #arriveAt({ hit, baseline }: StoredFind): void {
    this.#current = baseline;
    if (hit.isAssumed) this.#assumed.push({ ...hit, isAssumed: undefined });
    if (hit.passwordAt && this.#passwordFields.size < MAX_PASSWORD_FIELDS) {
      this.#passwordFields.set(findKey(hit), hit.passwordAt);
    }
  }

  async #add(find: BaselineFind, baseline: StoredBaseline): Promise<void> {
    const matches = await matchFind(find, await this.#parse(baseline)) ?? [];
    const passwordAt = matches.flatMap((element, nth) => isSecretField(element) ? [nth] : []);
    const placed = { hit: { ...find, passwordAt: passwordAt.length > 0 ? passwordAt : undefined }, baseline };
    this.#waiting.set(placeKey(find, find.after), placed);
    this.#arriveAt(placed);
    if (this.#waiting.size <= MAX_WAITING) return;
    const [oldestKey, oldest] = this.#waiting.entries().next().value!;
    this.#waiting.delete(oldestKey);
    if (!this.#isHealed) this.store.add(oldest.hit, oldest.baseline);
  }

  async #parse(baseline: StoredBaseline): Promise<Screen | undefined> {
    if (this.#parsed?.path !== baseline.path) {
      this.#parsed = { path: baseline.path, screen: await baseline.read(this.appPackage) };
    }
    return this.#parsed.screen;
  }
}
