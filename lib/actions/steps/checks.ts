// Finds a check that a test can wait for after a step.
//
// Input: the diff of the screens before and after the step. Output: a locator, and whether it must be shown or gone.
//
// The check must fail on the screen before and pass on the screen after. The first of these that does so is used:
// 1. The new value of the element that was acted on.
// 2. An element that appeared.
// 3. The new value of another element.
// 4. An element that disappeared.
// 5. An element that appeared past the edge of the screen.
//
// For example, after a tap on an unticked check box, the check is its XPath with `[@checked="true"]` added.
import { isOffScreen, isSecret, type UiElement } from "../../core/element.ts";
import type { Locator, Suggestion } from "../../core/locator.ts";
import { withoutClock } from "../../core/naming.ts";
import { matchOrNone } from "../../locator/match/match.ts";
import { suggest, suggestXPaths } from "../../locator/suggest/suggest.ts";
import { xpathLiteral } from "../../locator/syntax/quoting.ts";
import { isSpinner } from "../../platform/roles.ts";
import { partsOf } from "../../screen/control.ts";
import type { Change, Diff } from "../../screen/diff.ts";
import { type Screen, subtreeOf } from "../../screen/screen.ts";
import type { Check } from "../../session/history/history.ts";
import type { WaitState } from "../results.ts";
import { containsWords } from "../wait.ts";
import { findsOnly, isDurable } from "./locators.ts";

/** The most elements to try among those that appeared, those that changed and those that disappeared. */
const MAX_TRIED = 12;
const STATE_ATTRS = {
  checked: /^(checked|value|togglestate)$/i,
  enabled: /^(is)?enabled$/i,
  selected: /^((is)?selected|aria-(selected|pressed|current))$/i,
};

/** A class with which a web page marks the chosen tab or segment. */
const SELECTION_CLASS = /(^|[-_])(active|selected|checked|current)$/i;

/**
 * True if a client would report none of the locator's matches as displayed. A web element that lies behind another page
 * still counts as displayed.
 */
async function matchesNothingVisible(locator: Locator, screen: Screen): Promise<boolean> {
  return (await matchOrNone(locator, screen)).every(({ flaggedHidden }) => flaggedHidden);
}

/** True for an element that appears and disappears by itself or does not belong to the app. */
const isTransient = (element: UiElement) =>
  element.region === "toast" || element.region === "keyboard" || isSpinner(element);

/**
 * The element's XPath, with a test of the current value of each of `attrs` added. It is undefined unless that XPath
 * matches this element alone.
 */
async function narrowXPath(element: UiElement, screen: Screen, attrs: string[]): Promise<Suggestion | undefined> {
  const { computed, xpathHazard } = screen.platform.locators;
  const tests = attrs.map((attr) => {
    const value = element.attrs[attr] ?? element.fields.find((field) => field.attr === attr)?.value;
    if (value === undefined || isSecret(element, attr) || withoutClock(value) !== value) return undefined;
    return computed?.[attr]?.xpath(xpathLiteral(value)) ?? `@${attr}=${xpathLiteral(value)}`;
  });
  const [xpath] = suggestXPaths(element, screen);
  if (!xpath || tests.length === 0 || tests.includes(undefined)) return undefined;
  const added = tests.filter((test) => !xpath.value.endsWith(`[${test}]`)).map((test) => `[${test}]`);
  const locator = { ...xpath, value: xpath.value + added.join("") };
  const found = xpathHazard?.test(locator.value) ? [] : await matchOrNone(locator, screen);
  return found.length === 1 && found[0] === element ? locator : undefined;
}

/** The most durable locator for one of `elements` on `screen` that matches nothing visible on `other`. */
export async function findLocatorOnlyOn(
  elements: UiElement[],
  screen: Screen,
  other: Screen,
): Promise<Locator | undefined> {
  const offered = elements.filter((element) => !isTransient(element)).slice(0, MAX_TRIED)
    .flatMap((element) => suggest(element, screen).filter(isDurable).slice(0, 2));
  for (const tier of ["stable", "text"]) {
    for (const locator of offered) {
      if (locator.tier === tier && await matchesNothingVisible(locator, other)) return locator;
    }
  }
}

async function findLocatorForNewValue(
  changes: Change[],
  before: Screen,
  after: Screen,
  accepts: (locator: Suggestion) => boolean = () => true,
): Promise<Locator | undefined> {
  for (const [was, is] of changes.slice(0, MAX_TRIED)) {
    for (const [i, part] of partsOf(after, is).entries()) {
      const states = Object.keys(part.attrs).filter((attr) => Object.values(STATE_ATTRS).some((it) => it.test(attr)));
      const old = partsOf(before, was)[i];
      for (const attr of new Set([...part.fields.map(({ attr }) => attr), ...states])) {
        if (attr in part.attrs && old?.attrs[attr] === part.attrs[attr]) continue;
        const locator = await narrowXPath(part, after, [attr]);
        if (locator && accepts(locator) && await matchesNothingVisible(locator, before)) return locator;
      }
    }
  }
}

/** The locator of a web control that has become selected, and shows that only by a new class. */
async function findLocatorForNewClass([was, is]: Change, after: Screen): Promise<Locator | undefined> {
  if (!is.live || was.selected || !is.selected) return undefined;
  const classesOf = ({ attrs }: UiElement) => attrs.class?.split(/\s+/) ?? [];
  const added = classesOf(is).find((name) => SELECTION_CLASS.test(name) && !classesOf(was).includes(name));
  const xpath = suggestXPaths(is, after).find(isDurable);
  if (!added || !xpath) return undefined;
  const test = `contains(concat(" ", @class, " "), ${xpathLiteral(` ${added} `)})`;
  const locator = { ...xpath, value: `${xpath.value}[${test}]` };
  return await findsOnly(locator, is, after) ? locator : undefined;
}

async function buildAbsenceCheck(locator: Locator, screen: Screen): Promise<Check> {
  // A client cannot search a frame or shadow root that is gone, so it waits for the outermost such host to go.
  for (const [i, { using, value }] of locator.via?.entries() ?? []) {
    const host = { using, value, via: locator.via!.slice(0, i) };
    if ((await matchOrNone(host, screen)).length === 0) return { locator: host, state: "gone" };
  }
  return { locator, state: (await matchOrNone(locator, screen)).length > 0 ? "hidden" : "gone" };
}

/** `acted` is the element that was acted on. Its own new value makes the best check. */
export async function findCheckForDiff(diff: Diff, acted?: UiElement): Promise<Check | undefined> {
  const before = diff.before.screen;
  const after = diff.after.screen;
  const own = diff.changed.filter(([old]) => old === acted);
  // A text identifies a screen better than a button, such as Back, that many screens have.
  const isText = ({ actionable, fields }: UiElement) =>
    Number(!actionable && fields.some(({ kind }) => kind === "label"));
  const appeared = diff.appeared.toSorted((a, b) => isText(b) - isText(a));
  const locator = await findLocatorForNewValue(own, before, after) ??
    (own[0] && await findLocatorForNewClass(own[0], after)) ??
    await findLocatorOnlyOn(appeared, after, before) ??
    await findLocatorForNewValue(diff.changed, before, after, isDurable);
  if (locator) return { locator, state: "shown" };
  const gone = await findLocatorOnlyOn(diff.went, before, after);
  if (gone) return await buildAbsenceCheck(gone, after);
  const below = await findLocatorOnlyOn(diff.offscreen.filter(isOffScreen), after, before);
  return below && { locator: below, state: "shown" };
}

/**
 * The check that repeats a wait. `element` on `screen` is what satisfied the wait. For the state "absent", `screen` is
 * where the element was last seen, and `after` is the screen without it. `plain` finds the element in any state.
 */
export async function findCheckForWait(
  element: UiElement,
  screen: Screen,
  { state, text }: { state: WaitState; text?: string },
  after: Screen,
  plain?: Locator,
): Promise<Check | undefined> {
  const isAboutChecked = state === "checked" || state === "unchecked";
  const stateAttr = state === "enabled" ? STATE_ATTRS.enabled : isAboutChecked ? STATE_ATTRS.checked : undefined;
  const wantsMore = stateAttr !== undefined || text !== undefined;
  let exact: Locator | undefined;
  const [outer] = partsOf(screen, element);
  for (const part of wantsMore ? new Set([element, ...subtreeOf(screen, outer)]) : []) {
    const holdsState = (attr: string) => stateAttr?.test(attr) && (state === "enabled" || part.checked !== undefined);
    const attrs = [
      ...stateAttr ? [Object.keys(part.attrs).find(holdsState)] : [],
      ...text === undefined
        ? []
        : [part.fields.find(({ kind, value }) => kind !== "id" && containsWords(value, text))?.attr],
    ];
    if (attrs.every((attr) => attr !== undefined)) exact ??= await narrowXPath(part, screen, attrs);
  }
  const locator = exact ?? plain;
  if (!locator) return undefined;
  if (state !== "absent") return { locator, state: "shown", isLoose: wantsMore && !exact };
  return await matchesNothingVisible(locator, after) ? await buildAbsenceCheck(locator, after) : undefined;
}
