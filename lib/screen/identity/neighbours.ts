// What a page says around a control. A text may come or go there, but one put in another's place makes it another page.
import type { UiElement } from "../../core/element.ts";
import { volatileSign } from "../../core/naming.ts";
import { controlOf } from "../control.ts";
import { placeOf } from "../rows.ts";
import { perScreen, type Screen } from "../screen.ts";
import { type Elapsed, haveKeptTime } from "../ticking.ts";
import { mix } from "./hash.ts";
import { type HashedText, hashOf, ownTexts, sayings, shownWords } from "./texts.ts";
import { whereabouts } from "./whereabouts.ts";

export interface Neighbour extends HashedText {
  /** A hash with its counts, amounts and state left out too. */
  wording: number;
}

/** Lists of texts in screen order. */
export interface Neighbours {
  /** The first of its window or dialog. */
  heading: Neighbour[];
  before: Neighbour[];
  after: Neighbour[];
}

const HEADING_TEXTS = 2;
const NEAR_TEXTS = 4;

/** What our own tap on a stepper or a switch changes in a text. */
const COUNT_OR_STATE = /\b(on|off)\b|\P{L}/giu;

function neighbourOf(element: UiElement, text: HashedText): Neighbour {
  const words = shownWords(element);
  // A long number beside a word is a record's own, as in "Order 1001".
  const wording = volatileSign(words.trim()) === "number" ? text.hash : mix(0, words.replace(COUNT_OR_STATE, ""));
  return { hash: text.hash, times: text.times, wording };
}

/** Each area's texts that are no control's, and by `node` how many of its area's come before an element. */
const textsByArea = perScreen((screen) => {
  const [own, where] = [ownTexts(screen), whereabouts(screen)];
  const areas = new Map<UiElement, Neighbour[]>();
  const places = new Uint32Array(screen.all.length);
  const present = new Set<number>();
  for (const element of screen.elements) {
    const { node, children } = element;
    const { area } = where[node];
    const texts = areas.get(area) ?? [];
    const text = own[node];
    places[node] = texts.length;
    if (text) present.add(text.hash);
    // A container's label runs its children's together.
    if (!text || children.length > 0 && element.content === undefined || controlOf(screen, element)) continue;
    texts.push(neighbourOf(element, text));
    areas.set(area, texts);
  }
  return { areas, places, present };
});

/** `isNear` is false for an element whose own row or card says which it is. */
export function neighboursOf(screen: Screen, { node }: UiElement, isNear: boolean): Neighbours {
  const { areas, places } = textsByArea(screen);
  const { layer, area } = whereabouts(screen)[node];
  const near = isNear ? areas.get(area) ?? [] : [];
  return {
    heading: areas.get(layer)?.slice(0, HEADING_TEXTS) ?? [],
    before: near.slice(Math.max(0, places[node] - NEAR_TEXTS), places[node]),
    after: near.slice(places[node], places[node] + NEAR_TEXTS),
  };
}

/** Where rows have no wrapper: a hash of the texts from the control before this one to the control after it. */
export function runAround(screen: Screen, element: UiElement): number {
  const { index } = placeOf(element);
  const siblings = element.parent?.children ?? [];
  const said = sayings(screen);
  let hash = 0;
  for (const side of [-1, 1]) {
    for (let i = index + side; siblings[i]?.actionable === false && Math.abs(i - index) <= NEAR_TEXTS; i += side) {
      hash = mix(hash, hashOf(said[siblings[i].node]));
    }
    hash = mix(hash, "|");
  }
  return hash;
}

/** `byWording` lets counts, amounts and states change. */
export function isSamePlace(
  was: Neighbours,
  is: Neighbours,
  screen: Screen,
  elapsed: Elapsed,
  byWording: boolean,
): boolean {
  const same = (a: Neighbour, b: Neighbour) =>
    byWording ? a.wording === b.wording : a.hash === b.hash && haveKeptTime(a.times, b.times, elapsed);
  // One that only left the few that we keep, or the control's area, has not gone.
  const isGone = ({ hash, times }: Neighbour) => times.length > 0 || !textsByArea(screen).present.has(hash);
  function isReplaced(old: Neighbour[], now: Neighbour[]): boolean {
    let from = 0;
    let lost = false;
    for (const text of old) {
      const at = now.findIndex((each, i) => i >= from && same(text, each));
      if (at > from && lost) return true;
      lost = at < 0 && (lost || isGone(text));
      if (at >= 0) from = at + 1;
    }
    return lost && from < now.length;
  }
  if (isReplaced(was.heading, is.heading) || isReplaced(was.before, is.before) || isReplaced(was.after, is.after)) {
    return false;
  }
  const old = was.before.concat(was.after);
  const now = is.before.concat(is.after);
  const crossed = (a: Neighbour[], b: Neighbour[], stayed: Neighbour[]) =>
    a.some((text) => b.some((each) => same(text, each)) && !stayed.some((each) => same(text, each)));
  const sharesNothing = old.length > 0 && now.length > 0 && !old.some((text) => now.some((each) => same(text, each)));
  return !sharesNothing && !crossed(was.before, is.after, is.before) && !crossed(was.after, is.before, is.after);
}
