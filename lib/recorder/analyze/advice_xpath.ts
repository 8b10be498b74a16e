// Advises a faster locator for each slow XPath that has a proven one.
//
// Input: each locator's searches, and the record folders. Output: advice of the kind `slow_xpath`.
//
// 1. Measure what one find of the XPath takes, leaving out any time that it may have waited for its element.
// 2. Collect the stored screens on which the XPath was found, and those on which it was not.
// 3. Prove a replacement on all of them (advice_proof.ts).
// 4. The saving is the XPath's time, less that of this build's finds by other strategies.
//
// Example: `//*[@resource-id="pay"]` is found 10 times in 900 ms each, and finds by id take 100 ms. `id=pay` saves 8 s.
import { basename, dirname } from "node:path";
import { firstWhere } from "../../core/collections.ts";
import type { Screen } from "../../screen/screen.ts";
import { readBaselines, type StoredBaseline } from "../baselines/files.ts";
import { mayChangeScreen } from "../trace/commands.ts";
import type { RecordFolder } from "../trace/folder.ts";
import type { SessionTrace, StoredCapture } from "../trace/model.ts";
import { type Find, findOf } from "../trace/subject.ts";
import { sumOf } from "./advice.ts";
import { proveFasterLocator } from "./advice_proof.ts";
import type { LocatorLedger, Search } from "./time_ledger.ts";
import type { Advice } from "./time_types.ts";

/** How many XPaths are examined, and on how many screens of each source. Parsing the screens is the cost. */
const MAX_XPATHS = 20;
const MAX_SCREENS = 5;
/** How many commands may lie between a find and a capture of its screen. */
const MAX_COMMANDS_TO_CAPTURE = 50;
/** Appium looks again this often during an implicit wait, so a quicker find did not wait. */
const RETRY_MS = 500;
/** A smaller gain on each find, or in all, is within the noise of the measurement. */
const MIN_GAIN = { eachMs: 50, totalMs: 200 };

function median(numbers: number[]): number | undefined {
  return numbers.toSorted((a, b) => a - b)[numbers.length >> 1];
}

const wasFound = ({ last }: Search) => Boolean(last.matches) && !last.healedBy;

/** The durations of the finds that had a match, and that cannot have spent their time in an implicit wait. */
function listUnwaitedMs(searches: Search[]): number[] {
  return searches.filter((each) => wasFound(each) && (each.implicitMs === 0 || each.lastTryMs < RETRY_MS))
    .map(({ lastTryMs }) => lastTryMs);
}

/** The driver builds the page source for every XPath, so an XPath takes about as long as a read of the source. */
function listSourceMs(sessions: SessionTrace[]): number[] {
  return sessions.flatMap(({ commands, captures }) => [
    ...commands.filter(({ verb, error }) => verb === "get source" && error === undefined),
    ...captures.filter(({ why, hasSource }) => why === "baseline" && hasSource),
  ]).map(({ ms }) => ms);
}

/** The captures that were taken right after the search, before the test did anything else to the screen. */
function findCapture({ session: { commands, captures }, last }: Search): StoredCapture | undefined {
  const capture = captures[firstWhere(captures, ({ before }) => before > last.id)];
  if (!capture?.hasSource || capture.why === "late" || capture.before - last.id > MAX_COMMANDS_TO_CAPTURE) return;
  const indexOf = (id: number) => firstWhere(commands, (command) => command.id >= id);
  return commands.slice(indexOf(last.id), indexOf(capture.before)).some(mayChangeScreen) ? undefined : capture;
}

/** Reads each stored screen once, however many XPaths were used on it. */
class StoredScreens {
  readonly #baselines = new Map<string, Promise<StoredBaseline[]>>();
  readonly #screens = new Map<unknown, Promise<Screen | undefined>>();

  constructor(readonly folders: RecordFolder[]) {}

  /** The screens on which one app's tests used the XPath. */
  async read({ value }: Find, searches: Search[], app?: string): Promise<Screen[]> {
    const stored = app === undefined ? [] : await this.#baselines.getOrInsertComputed(app, () => this.#list(app));
    const baselines = stored.filter(({ hits }) => hits.some((hit) => hit.using === "xpath" && hit.value === value));
    const readCaptures = (own: Search[]) =>
      [...new Map(own.flatMap((each) => findCapture(each) ?? []).map((each) => [each.path ?? each, each]))]
        .slice(0, MAX_SCREENS).map(([key, capture]) =>
          this.#screens.getOrInsertComputed(key, async () => {
            const screen = await capture.screen();
            return "code" in screen ? undefined : screen;
          })
        );
    const screens = await Promise.all([
      ...readCaptures(searches.filter(wasFound)),
      ...baselines.slice(0, MAX_SCREENS).map((each) => this.#screens.getOrInsertComputed(each.path, () => each.read())),
      ...readCaptures(searches.filter((each) => !wasFound(each))),
    ]);
    return screens.filter((screen) => screen !== undefined);
  }

  /** Another flavour of the app has other ids, so its baselines are left out. */
  async #list(app: string): Promise<StoredBaseline[]> {
    const lists = await Promise.all(this.folders.map((folder) => readBaselines(folder, app).catch(() => [])));
    return lists.flat().filter(({ path }) => basename(dirname(path)) === app).sort((a, b) => b.at - a.at);
  }
}

/** A replacement is proven for one element on a whole screen, and not for a list or a find under an element. */
function findsOneElement({ searches }: LocatorLedger): boolean {
  return searches.every(({ last }) => (last.matches ?? 0) <= 1 && !last.healedBy && !findOf(last)!.within);
}

/** `locators` has the costliest first. */
export async function adviseOnXPaths(
  locators: LocatorLedger[],
  sessions: SessionTrace[],
  folders: RecordFolder[],
): Promise<Advice[]> {
  const { xpaths = [], others = [] } = Object.groupBy(
    locators,
    ({ time }) => time.find.using === "xpath" ? "xpaths" : "others",
  );
  if (xpaths.length === 0) return [];
  const measure = (own: LocatorLedger[]) => own.flatMap(({ searches }) => listUnwaitedMs(searches));
  const otherMs = median(measure(others));
  const usualMs = median([...measure(xpaths), ...listSourceMs(sessions)]) ?? 0;

  const slow = xpaths.filter(findsOneElement).flatMap((locator) => {
    const found = locator.searches.filter(wasFound);
    const eachMs = median(listUnwaitedMs(found)) ?? usualMs;
    const ms = sumOf(found.map(({ lastTryMs }) => Math.min(lastTryMs, eachMs)));
    const gainMs = ms - found.length * (otherMs ?? 0);
    const isSlow = gainMs >= Math.max(MIN_GAIN.totalMs, found.length * MIN_GAIN.eachMs);
    return isSlow ? [{ locator, found, ms, gainMs }] : [];
  }).sort((a, b) => b.gainMs - a.gainMs);

  const stored = new StoredScreens(folders);
  const advice: Advice[] = [];
  for (const { locator: { time: { find }, searches }, found, ms, gainMs } of slow.slice(0, MAX_XPATHS)) {
    const screensOfApps: Screen[][] = [];
    for (const [app, own] of Map.groupBy(searches, ({ session }) => session.appFolder)) {
      screensOfApps.push(await stored.read(find, own, app));
    }
    const isList = searches.some(({ last }) => last.isList);
    const faster = await proveFasterLocator({ using: "xpath", value: find.value }, screensOfApps, isList);
    if (!faster) continue;
    const savingMs = otherMs === undefined ? 0 : gainMs;
    advice.push({ kind: "slow_xpath", savingMs, count: found.length, ms, find, faster, place: found[0].first.place });
  }
  return advice;
}
