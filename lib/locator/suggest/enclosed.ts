// Locators for what lies in a frame or a shadow root.
import { uniqueBy } from "../../core/collections.ts";
import type { UiElement } from "../../core/element.ts";
import { byTier, type Entrance, type Risk, type Suggestion, type Tier, WIRE_NAMES } from "../../core/locator.ts";
import { placeOf } from "../../screen/rows.ts";
import type { Screen } from "../../screen/screen.ts";
import { lookupOf } from "../match/lookup.ts";
import { CSS_NAME, cssTest } from "../syntax/quoting.ts";

const css = (value: string, tier: Tier, ...risks: Risk[]): Suggestion => (
  { using: WIRE_NAMES.css, value, tier, reason: { risks } }
);
const nameOf = ({ tag }: UiElement): string => CSS_NAME.test(tag) ? tag : "";

/** The fewest child steps, ending at the element, that lead to no other. */
function cssPath(element: UiElement, screen: Screen): string {
  const steps: string[] = [];
  let rivals = screen.elements.filter((each) => each !== element);
  for (let own = element; own.parent; own = own.parent) {
    const [name, { index }] = [nameOf(own), placeOf(own)];
    steps.unshift(`${name}:nth-child(${index + 1})`);
    const alike = rivals.filter((each) => each.parent && (!name || each.tag === name) && placeOf(each).index === index);
    if (alike.length === 0) return steps.join(" > ");
    rivals = alike.map(({ parent }) => parent!);
  }
  // Only the top elements of a shadow root have no parent element.
  return [`${steps[0]}:not(* > *)`, ...steps.slice(1)].join(" > ");
}

/** A shadow root is searched by CSS alone. It is small, so a type or a `part`, which is public, often names an element. */
export function inShadowRoot(plain: Suggestion[], element: UiElement, screen: Screen): Suggestion[] {
  const { tag, role, attrs: { part } } = element;
  const lookup = lookupOf(screen);
  const found = plain.filter(({ using }) => using === WIRE_NAMES.css);
  // A second name often tells the state, as in "control control--checked".
  if (part && !/\s/.test(part) && lookup.having("part", part).length === 1) {
    found.push(css(cssTest("part", "=", part), "stable"));
  }
  if (nameOf(element) && lookup.all({ tag, where: [] }).length === 1 && !found.some(({ value }) => value === tag)) {
    found.push(css(tag, "position", { code: "lone in scope", role }));
  }
  return found.length > 0 ? found.sort(byTier) : [css(cssPath(element, screen), "position", { code: "position" })];
}

/** `inner` with the step that leads to it. The whole is as durable as the weaker of the two. */
export function reachedBy(way: Suggestion, into: Entrance["into"], inner: Suggestion): Suggestion {
  const { using, value, via = [], reason } = way;
  const risks = [...inner.reason.risks, ...reason.risks];
  return {
    ...inner,
    via: [...via, { using, value, into }],
    tier: byTier(way, inner) > 0 ? way.tier : inner.tier,
    reason: {
      basis: inner.reason.basis ?? reason.basis,
      risks: uniqueBy(risks, ({ code }) => code),
    },
  };
}
