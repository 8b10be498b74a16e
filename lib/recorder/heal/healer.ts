// Lets one session's test go on past a broken locator, by giving it the element that the locator's repair finds.
//
// Input: a find that the driver has just answered with no match. Output: the elements for the test, or nothing.
//
// A find whose element passing tests always had at this step is healed:
// 1. Wait, without holding the test, until it has tried for a little longer than a passing test had to.
// 2. Read the screen. It must give a sure repair (repair.ts), and must not be loading or be the previous screen.
// 3. Read it again a second later, unless this run has seen the same layout at rest. The layout must be the same.
// 4. Send the repair to the driver, which must find exactly as many elements as the screen shows.
// After a refusal, the test's polls cost no read for one second, then for two, then for four, and so on.
//
// A find that a passing test went without at this step, or saw go, is a check that something is absent or has gone. A broken locator
// would pass that check whatever the screen shows, so the check is made with the repair too:
// - If this run has proven a repair for the locator, the driver is asked for that.
// - Otherwise, in a test that has been healed, the screen is read and compared with one on which the element once was.
// Either way, the test gets only an element that passing tests did not have on their screen at this step.
//
// Example: `id=offer` is now `id=campaign`. The test finds the offer, which is healed. It taps Close and waits for
// `id=offer` to go. If the offer stays, each poll gets `id=campaign`, and the wait times out as it should.
import { startCall } from "../../core/call.ts";
import type { Clock } from "../../core/clock.ts";
import { cached, keepNewest } from "../../core/collections.ts";
import { UserError } from "../../core/errors.ts";
import { asArray } from "../../core/json.ts";
import { elementPath, idIn, post } from "../../platform/requests.ts";
import type { Screen } from "../../screen/screen.ts";
import type { Session } from "../../session/session.ts";
import type { BaselineStore } from "../baselines/store.ts";
import { type Capture, parseCapture, shows } from "../capture/capture.ts";
import type { SessionScreens } from "../capture/session_screens.ts";
import { isTyping, mayChangeScreen, wasFound } from "../trace/commands.ts";
import { isSecretField } from "../trace/mask_screen.ts";
import type { Command } from "../trace/model.ts";
import { type Find, findKey, findOf } from "../trace/subject.ts";
import { findOnSameScreen, PassingRuns, type Precedent } from "./passing_runs.ts";
import { findSureRepair, isNewOnScreen, type SureRepair } from "./repair.ts";
import type { ProvenRepair } from "./run_heals.ts";
import { describeLayout, isLoading, isStillOnPreviousScreen } from "./settled.ts";

/** The least time from the start of one read to the start of the read that confirms it. */
const SETTLE_MS = 1000;
/** The first pause between two reads for a find that could not be healed. Each further pause is twice as long. */
const FIRST_RETRY_MS = 1000;
/** An element may come this many times later than it came in a passing test before the screen is read for it. */
const LATENESS = 1.2;
/** The limit for a find of ours, which may have to sit out the test's implicit wait. */
const FIND_MS = 60_000;
const MAX_REMEMBERED = 300;

export interface Healed {
  repair: Find;
  /** The driver's references to the elements. There is at least one. */
  elements: unknown[];
  /** The screen shows that the element is a field for a secret. */
  isSecretField?: boolean;
}

/** A find with no match. */
export interface Miss {
  command: Command;
  find: Find;
  /** The WebDriver id of the element that the test searched under. */
  parent?: string;
  /** False when a read of the screen could outlast an element that the test needs, such as a snackbar. */
  mayRead: boolean;
}

interface Diagnosis {
  capture: Capture;
  screen: Screen;
  precedent: Precedent;
  repair: SureRepair;
}

/** The tries of one find since the test last acted. */
interface Polling {
  precedents: Promise<Precedent[]>;
  firstAt: number;
  nextReadAt: number;
  pauseMs: number;
}

function remember<Value>(map: Map<string, Value>, key: string, value: Value): void {
  map.set(key, value);
  keepNewest(map, MAX_REMEMBERED);
}

export class Healer {
  /** The current test has been given an element by a repair. */
  #hasHealed = false;
  readonly #polling = new Map<string, Polling>();
  /** The finds that were healed since the test last tapped or scrolled, by `findKey`. */
  readonly #recent = new Map<string, Healed>();
  /** The `findKey` of each locator that has had a match of its own in the current test. */
  readonly #working = new Set<string>();
  /** The repair that found each element, by the element's WebDriver id. */
  readonly #repairOfElement = new Map<string, Find>();
  readonly passing: PassingRuns;

  constructor(
    readonly session: Session,
    store: BaselineStore,
    readonly screens: SessionScreens,
    readonly options: { clock: Clock; stop: AbortSignal },
  ) {
    this.passing = new PassingRuns(store, session.setup.appPackage);
  }

  /** The repair that found an element, if the test got that element by a heal. */
  repairOf(element?: string): Find | undefined {
    return element === undefined ? undefined : this.#repairOfElement.get(element);
  }

  /** Takes a command with its reply. */
  noteCommand(command: Command): void {
    if (mayChangeScreen(command)) {
      this.#polling.clear();
      if (!isTyping(command)) this.#recent.clear();
    } else if (wasFound(command) && !command.healedBy && this.#working.size < MAX_REMEMBERED) {
      this.#working.add(findKey(findOf(command)!));
    }
  }

  endTest(): void {
    this.#hasHealed = false;
    this.#working.clear();
    this.#polling.clear();
    this.#recent.clear();
  }

  async heal(miss: Miss): Promise<Healed | undefined> {
    const healed = await (await this.#isAbsenceCheck(miss) ? this.#checkAbsence(miss) : this.#healFind(miss));
    if (!healed) return undefined;
    this.#hasHealed = true;
    for (const id of healed.elements.map(idIn)) if (id) remember(this.#repairOfElement, id, healed.repair);
    return healed;
  }

  async #isAbsenceCheck({ command: { after }, find }: Miss): Promise<boolean> {
    if (this.passing.hasGoneWithout(find, after)) return true;
    return this.passing.store.heals.repairOf(find) !== undefined && await this.passing.hasSeenItGo(find, after);
  }

  async #healFind(miss: Miss): Promise<Healed | undefined> {
    const { command: { after }, find } = miss;
    return await this.#repeat(miss) ??
      await this.#whenDue(miss, () => this.passing.listAtStep(find, after), async (precedents) => {
        const diagnosis = await this.#diagnoseAtRest(miss, precedents);
        return diagnosis && await this.#prove(miss, diagnosis);
      });
  }

  async #checkAbsence(miss: Miss): Promise<Healed | undefined> {
    const { command: { after }, find } = miss;
    const proven = this.passing.store.heals.repairOf(find);
    if (proven) return await this.#askUnlessUsual(miss, proven);
    // A locator that has just worked is not broken. Its element has changed its state, as a toggle does.
    if (!this.#hasHealed || this.#working.has(findKey(find))) return undefined;
    return await this.#repeat(miss) ??
      await this.#whenDue(miss, () => this.passing.listAtAnyStep(find), async (precedents) => {
        const diagnosis = await this.#diagnoseAtRest(miss, precedents);
        if (!diagnosis) return undefined;
        const { screen, precedent, repair: { elements } } = diagnosis;
        const usual = await this.passing.listScreensWithout(find, after, precedent);
        return isNewOnScreen(elements[0], screen, usual) ? await this.#prove(miss, diagnosis) : undefined;
      });
  }

  /** Asks the driver for a proven repair, unless the repair would also have found something in a passing test. */
  async #askUnlessUsual(miss: Miss, proven: ProvenRepair): Promise<Healed | undefined> {
    for (const screen of await this.passing.listScreensAfter(miss.command.after, proven)) {
      if (await shows(screen, proven.locator)) return undefined;
    }
    const healed = await this.#ask(miss, proven.locator);
    return healed.elements.length > 0 ? healed : undefined;
  }

  /** Heals a repeat of a find with no read of the screen, if the repair still finds the very same elements. */
  async #repeat(miss: Miss): Promise<Healed | undefined> {
    const key = findKey(miss.find);
    const earlier = this.#recent.get(key);
    if (!earlier) return undefined;
    const healed = await this.#ask(miss, earlier.repair);
    if (healed.elements.map(idIn).join() === earlier.elements.map(idIn).join()) return healed;
    this.#recent.delete(key);
    return undefined;
  }

  /** Runs `attempt`, which reads the screen, if the find has precedents and it is time for another read. */
  async #whenDue(
    { command, find, mayRead }: Miss,
    listPrecedents: () => Promise<Precedent[]>,
    attempt: (precedents: Precedent[]) => Promise<Healed | undefined>,
  ): Promise<Healed | undefined> {
    if (!mayRead) return undefined;
    const { clock } = this.options;
    const key = findKey(find);
    if (this.#polling.size >= MAX_REMEMBERED) this.#polling.clear();
    const polling = cached(this.#polling, key, () => ({
      precedents: listPrecedents(),
      firstAt: command.at,
      nextReadAt: 0,
      pauseMs: FIRST_RETRY_MS,
    }));
    const precedents = await polling.precedents;
    const usualWaitMs = Math.max(0, ...precedents.map(({ waitedMs }) => waitedMs));
    const dueAt = Math.max(polling.nextReadAt, polling.firstAt + usualWaitMs * LATENESS);
    if (precedents.length === 0 || clock.date() < dueAt) return undefined;
    const healed = await attempt(precedents);
    if (!healed) {
      polling.nextReadAt = clock.date() + polling.pauseMs;
      polling.pauseMs *= 2;
    }
    return healed;
  }

  /** Returns a repair only if the screen has settled. */
  async #diagnoseAtRest(miss: Miss, precedents: Precedent[]): Promise<Diagnosis | undefined> {
    const { clock } = this.options;
    const { heals } = this.passing.store;
    const readAt = clock.now();
    const first = await this.#diagnose(miss, precedents, false);
    if (!first || await this.#isOnItsWay(miss, first)) return undefined;
    const layout = describeLayout(first.screen);
    if (heals.hasSettled(layout)) return first;
    await clock.sleep(Math.max(0, readAt + SETTLE_MS - clock.now()));
    const second = await this.#diagnose(miss, precedents, true);
    if (!second || describeLayout(second.screen) !== layout) return undefined;
    heals.addSettled(layout);
    return second;
  }

  async #diagnose(miss: Miss, precedents: Precedent[], withScreenshot: boolean): Promise<Diagnosis | undefined> {
    const capture = await this.screens.read(withScreenshot);
    const screen = parseCapture(capture);
    if ("code" in screen) return undefined;
    const precedent = findOnSameScreen(precedents, screen);
    const repair = precedent &&
      await findSureRepair(miss.command, screen, precedent.screen);
    return repair && { capture, screen, precedent, repair };
  }

  async #isOnItsWay({ command, find }: Miss, { screen, precedent, repair }: Diagnosis): Promise<boolean> {
    if (isLoading(screen, precedent.screen)) return true;
    const before = await this.passing.listScreensBefore(command.after, find, precedent);
    return before.some((previous) => isStillOnPreviousScreen(repair.elements[0], screen, precedent.screen, previous));
  }

  async #prove(miss: Miss, { capture, precedent: { at, run }, repair }: Diagnosis): Promise<Healed | undefined> {
    const healed = await this.#ask(miss, repair.locator);
    if (healed.elements.length !== repair.elements.length) return undefined;
    this.screens.keepHealed(capture, miss.command.id);
    remember(this.#recent, findKey(miss.find), healed);
    // At another step, a position may well hold another element.
    if (repair.locator.tier !== "position") {
      this.passing.store.heals.addRepair(miss.find, { locator: healed.repair, at, run });
    }
    return { ...healed, isSecretField: isSecretField(repair.elements[0]) };
  }

  /** Sends a repair to the driver in place of the test's locator. A request that fails has found nothing. */
  async #ask({ find: { within }, parent }: Miss, { using, value }: Find): Promise<Healed> {
    using call = startCall(this.options.clock, FIND_MS, this.options.stop);
    const request = post(parent === undefined ? "elements" : elementPath(parent, "elements"), { using, value });
    const found = await this.session.send(request, { signal: call.signal }).catch((error) => {
      if (!(error instanceof UserError)) throw error;
    });
    return { repair: { using, value, within }, elements: asArray(found) };
  }
}
