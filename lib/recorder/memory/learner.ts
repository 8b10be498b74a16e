// Decides, for one session, which hits are worth a read of the source.
import type { Passwords } from "../../core/passwords.ts";
import { rawSource } from "../../screen/raw.ts";
import type { Screen } from "../../screen/screen.ts";
import type { Session } from "../../session/session.ts";
import { type Capture, matchFind, parseCapture, shows } from "../capture.ts";
import { type Find, findKey, findOf, placeKey, type StepBefore, type TestRecord } from "../record.ts";
import type { KeptScreen } from "../store/folder.ts";
import type { Hit } from "../store/schema.ts";
import { type App, appOf } from "./app.ts";
import type { AppMemory } from "./app_memory.ts";
import type { Memory } from "./memory.ts";

/** Of the screens read after a step, how many are searched for a new locator. */
const MAX_SEARCHED = 5;

/** Keeps the captured screen for the hits that were due. */
export type Lesson = (capture: Capture) => Promise<void>;

export class Learner {
  readonly #known: Promise<AppMemory>;
  /** By their place, the hits not yet looked up. */
  readonly #pending = new Map<string, Hit>();
  /** Hits since the last action whose screen is only assumed. */
  #assumed: Hit[] = [];
  /** The screen of the latest hit. */
  #current?: KeptScreen;
  #parsed?: { path: string; screen?: Screen };
  readonly #passwordFields = new Map<string, number[]>();

  private constructor(readonly built: App, readonly memory: Memory, readonly passwords: Passwords) {
    this.#known = memory.of(built);
  }

  /** Undefined for a session whose app is unknown. */
  static of(session: Session, memory: Memory, passwords: Passwords): Learner | undefined {
    const app = appOf(session);
    return app && new Learner(app, memory, passwords);
  }

  get app(): string {
    return this.built.folder;
  }

  hit(find: Find, after?: StepBefore): void {
    this.#pending.set(placeKey(find, after), { ...find, after });
  }

  acted(): void {
    this.#assumed = [];
  }

  /** True when a kept screen shows this element as a password field, whatever its locator says. */
  isPassword(find?: Find, nth = 0): boolean {
    return Boolean(find && this.#passwordFields.get(findKey(find))?.includes(nth));
  }

  /** True when the record's find has hit after the same step, in any run. */
  async usedToHit({ kind, subject, after }: TestRecord): Promise<boolean> {
    return kind === "miss" && (await this.#known).hasHit(findOf(subject)!, after);
  }

  /** True for a single try that earlier runs ended on too, and that never hit: most likely a check for absence. */
  async wasNeverThere(record: TestRecord): Promise<boolean> {
    if (record.count > 1 || record.tookScreenshot || await this.usedToHit(record)) return false;
    return await this.memory.wasMissedEarlier(this.app, findOf(record.subject)!, record.after);
  }

  /** Undefined when kept screens account for every hit so far. */
  async lessonDue(): Promise<Lesson | undefined> {
    const unknown = await this.#unknownHits();
    return unknown.length > 0 ? (capture) => this.#learn(unknown, capture) : undefined;
  }

  /** A session's last screen is read anyway, so it also takes the place of what was assumed. */
  async learnLast(capture: Capture): Promise<void> {
    const hits = await this.#unknownHits();
    const screen = this.#assumed.length > 0 ? parseCapture(capture) : undefined;
    for (const hit of this.#assumed) if (await shows(screen, hit)) hits.push(hit);
    if (hits.length > 0) await this.#learn(hits, capture);
  }

  async #unknownHits(): Promise<Hit[]> {
    const hits = [...this.#pending.values()];
    this.#pending.clear();
    const unknown: Hit[] = [];
    for (const hit of hits) if (!await this.#place(hit)) unknown.push(hit);
    return unknown;
  }

  /** Finds the kept screen of a hit, if there is one. */
  async #place(hit: Hit): Promise<boolean> {
    const known = await this.#known;
    const recalled = known.recall(hit, this.built.version);
    if (recalled) return this.#arrive(recalled.kept, recalled.hit);
    for (const kept of known.readAfter(hit.after, this.built.version).slice(0, MAX_SEARCHED)) {
      if (await shows(await this.#parseCapture(kept), hit)) return await this.#add(hit, kept);
    }
    // Most taps leave the screen where it is. A locator that has served elsewhere may mean another element here.
    const screen = this.#current && !known.hasHitAfterOtherStep(hit)
      ? await this.#parseCapture(this.#current)
      : undefined;
    const mayHaveStayed = screen && !screen.elements.some(({ region }) => region === "modal");
    if (mayHaveStayed && await shows(screen, hit)) return await this.#add({ ...hit, isAssumed: true }, this.#current!);
    return false;
  }

  #arrive(kept: KeptScreen, hit: Hit): true {
    this.#current = kept;
    if (hit.isAssumed) this.#assumed.push({ ...hit, isAssumed: undefined });
    if (hit.passwordAt) this.#passwordFields.set(findKey(hit), hit.passwordAt);
    return true;
  }

  async #add(bare: Hit, kept: KeptScreen): Promise<true> {
    const matches = await matchFind(bare, await this.#parseCapture(kept)) ?? [];
    const places = matches.flatMap(({ secretAttr, editable }, nth) => secretAttr && editable ? [nth] : []);
    const hit = { ...bare, passwordAt: places.length > 0 ? places : undefined };
    return this.#arrive((await this.#known).add(hit, kept), hit);
  }

  /** A hit is kept even if the screen has lost its element, so that no later run pays for the same read. */
  async #learn(hits: Hit[], capture: Capture): Promise<void> {
    const screen = parseCapture(capture, this.passwords);
    if ("code" in screen) return;
    const kept = await (await this.#known).keep(rawSource(screen), screen, this.built.version);
    for (const hit of hits) await this.#add(hit, kept);
  }

  async #parseCapture(kept: KeptScreen): Promise<Screen | undefined> {
    if (this.#parsed?.path !== kept.path) this.#parsed = { path: kept.path, screen: await kept.screen() };
    return this.#parsed.screen;
  }
}
