// A locator that tells the screen after a step from the screen before it, so that a test can wait for the result.
import { isSecret, type UiElement } from "../../core/element.ts";
import type { Locator, Suggestion } from "../../core/locator.ts";
import { withoutClock } from "../../core/naming.ts";
import { matchOrNone } from "../../locator/match/match.ts";
import { bestLocator, suggest, xpathsFor } from "../../locator/suggest/suggest.ts";
import { xpathLiteral } from "../../locator/syntax/quoting.ts";
import { isSpinner } from "../../platform/roles.ts";
import { partsOf } from "../../screen/control.ts";
import type { Change, Diff } from "../../screen/diff.ts";
import { type Screen, subtreeOf } from "../../screen/screen.ts";
import type { WaitState } from "../results.ts";
import { saysText } from "../wait.ts";

export interface Check {
  locator: Locator;
  /** A `hidden` element is still in the source. */
  state: "shown" | "gone" | "hidden";
  /** It finds the element, but cannot see the state or text that was waited for. */
  isLoose?: boolean;
}

/** How many elements of each kind of difference are tried. */
const MAX_TRIED = 12;
const STATE_ATTRS = {
  checked: /^(checked|value|togglestate)$/i,
  enabled: /^(is)?enabled$/i,
  selected: /^(is)?selected$/i,
};

/** True when a client would call none of its matches displayed. */
async function isUnseen(locator: Locator, screen: Screen): Promise<boolean> {
  return (await matchOrNone(locator, screen)).every(({ flaggedHidden }) => flaggedHidden);
}

function isDurable({ tier, reason }: Suggestion): boolean {
  return tier !== "position" && !reason.risks.some(({ code }) => code === "volatile text" || code === "generated id");
}

/** Something that comes and goes by itself, or is not the app's. */
const isPassing = (element: UiElement) =>
  element.region === "toast" || element.region === "keyboard" || isSpinner(element);

/** The element's XPath, narrowed to its present value of each attribute. Undefined unless that still finds it. */
async function narrowed(element: UiElement, screen: Screen, attrs: string[]): Promise<Locator | undefined> {
  const { computed, xpathHazard } = screen.platform.locators;
  const tests = attrs.map((attr) => {
    const value = element.attrs[attr] ?? element.fields.find((field) => field.attr === attr)?.value;
    if (value === undefined || isSecret(element, attr) || withoutClock(value) !== value) return undefined;
    return computed?.[attr]?.xpath(xpathLiteral(value)) ?? `@${attr}=${xpathLiteral(value)}`;
  });
  const [xpath] = xpathsFor(element, screen);
  if (!xpath || tests.length === 0 || tests.includes(undefined)) return undefined;
  const added = tests.filter((test) => !xpath.value.endsWith(`[${test}]`)).map((test) => `[${test}]`);
  const locator = { ...xpath, value: xpath.value + added.join("") };
  const found = xpathHazard?.test(locator.value) ? [] : await matchOrNone(locator, screen);
  return found.length === 1 && found[0] === element ? locator : undefined;
}

/** Of the elements that `screen` has, the most durable locator that `other` does not show. */
export async function onlyOn(elements: UiElement[], screen: Screen, other: Screen): Promise<Locator | undefined> {
  const offered = elements.filter((element) => !isPassing(element)).slice(0, MAX_TRIED)
    .flatMap((element) => suggest(element, screen).filter(isDurable).slice(0, 2));
  for (const tier of ["stable", "text"]) {
    for (const locator of offered) if (locator.tier === tier && await isUnseen(locator, other)) return locator;
  }
}

async function newValue(changes: Change[], before: Screen, after: Screen): Promise<Locator | undefined> {
  for (const [was, is] of changes.slice(0, MAX_TRIED)) {
    for (const [i, part] of partsOf(after, is).entries()) {
      const states = Object.keys(part.attrs).filter((attr) => Object.values(STATE_ATTRS).some((it) => it.test(attr)));
      const old = partsOf(before, was)[i];
      for (const attr of new Set([...part.fields.map(({ attr }) => attr), ...states])) {
        if (attr in part.attrs && old?.attrs[attr] === part.attrs[attr]) continue;
        const locator = await narrowed(part, after, [attr]);
        if (locator && await isUnseen(locator, before)) return locator;
      }
    }
  }
}

async function absence(locator: Locator, screen: Screen): Promise<Check> {
  return { locator, state: (await matchOrNone(locator, screen)).length > 0 ? "hidden" : "gone" };
}

/** `acted` is the element acted on, whose own new value is the best proof. */
export async function proofOf(diff: Diff, acted?: UiElement): Promise<Check | undefined> {
  const [before, after] = [diff.before.screen, diff.after.screen];
  const own = diff.changed.filter(([old]) => old === acted);
  // A text says more of where we are than a button, such as Back, that many screens have.
  const isText = ({ actionable, fields }: UiElement) =>
    Number(!actionable && fields.some(({ kind }) => kind === "label"));
  const appeared = diff.appeared.toSorted((a, b) => isText(b) - isText(a));
  const locator = await newValue(own, before, after) ?? await onlyOn(appeared, after, before) ??
    await newValue(diff.changed, before, after);
  if (locator) return { locator, state: "shown" };
  const gone = await onlyOn(diff.went, before, after);
  return gone && await absence(gone, after);
}

/** For a wait that `element` met on `screen`. For an absence, that is where it was last seen, and `after` lacks it. */
export async function checkOf(
  element: UiElement,
  screen: Screen,
  { state, text }: { state: WaitState; text?: string },
  after: Screen,
): Promise<Check | undefined> {
  const stateAttr = state === "enabled" ? STATE_ATTRS.enabled : /checked/.test(state) ? STATE_ATTRS.checked : undefined;
  const wantsMore = stateAttr !== undefined || text !== undefined;
  let exact: Locator | undefined;
  const [outer] = partsOf(screen, element);
  for (const part of wantsMore ? new Set([element, ...subtreeOf(screen, outer)]) : []) {
    const holdsState = (attr: string) => stateAttr?.test(attr) && (state === "enabled" || part.checked !== undefined);
    const attrs = [
      ...stateAttr ? [Object.keys(part.attrs).find(holdsState)] : [],
      ...text === undefined
        ? []
        : [part.fields.find(({ kind, value }) => kind !== "id" && saysText(value, text))?.attr],
    ];
    if (attrs.every((attr) => attr !== undefined)) exact ??= await narrowed(part, screen, attrs);
  }
  const locator = exact ?? bestLocator(element, screen);
  if (!locator) return undefined;
  if (state !== "absent") return { locator, state: "shown", isLoose: wantsMore && !exact };
  return await isUnseen(locator, after) ? await absence(locator, after) : undefined;
}
