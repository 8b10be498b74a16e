// Builds locators for elements inside a frame or a shadow root.
import { uniqueBy } from "../../core/collections.ts";
import { isSecret, type UiElement } from "../../core/element.ts";
import { byTier, type Entrance, type Risk, type Suggestion, type Tier, WIRE_NAMES } from "../../core/locator.ts";
import { placeOf } from "../../screen/rows.ts";
import type { Screen } from "../../screen/screen.ts";
import { lookupOf } from "../match/lookup.ts";
import { CSS_NAME, cssTest } from "../syntax/quoting.ts";

const cssSuggestion = (value: string, tier: Tier, ...risks: Risk[]): Suggestion => (
  { using: WIRE_NAMES.css, value, tier, reason: { risks } }
);
const cssTagOf = ({ tag }: UiElement): string => CSS_NAME.test(tag) ? tag : "";

/** Builds the shortest chain of `:nth-child` steps that ends at the element and matches no other element. */
function buildCssPath(element: UiElement, screen: Screen): string {
  const steps: string[] = [];
  let otherMatches = screen.elements.filter((each) => each !== element);
  for (let current = element; current.parent; current = current.parent) {
    const name = cssTagOf(current);
    const { index } = placeOf(current);
    steps.unshift(`${name}:nth-child(${index + 1})`);
    const alike = otherMatches.filter((each) =>
      each.parent && (!name || each.tag === name) && placeOf(each).index === index
    );
    if (alike.length === 0) return steps.join(" > ");
    otherMatches = alike.map(({ parent }) => parent!);
  }
  // Only the top elements of a shadow root have no parent element.
  return [`${steps[0]}:not(* > *)`, ...steps.slice(1)].join(" > ");
}

/**
 * Returns CSS locators for an element in a shadow root, where WebDriver supports no other strategy. `ordinary` are the
 * element's usual suggestions. A shadow root is small, so a tag or the public `part` attribute is often unique in it.
 */
export function inShadowRoot(ordinary: Suggestion[], element: UiElement, screen: Screen): Suggestion[] {
  const { tag, role, attrs: { part } } = element;
  const lookup = lookupOf(screen);
  const found = ordinary.filter(({ using }) => using === WIRE_NAMES.css);
  // A `part` with several names often includes the state, as in "control control--checked", so it is not used.
  if (part && !/\s/.test(part) && !isSecret(element, "part") && lookup.having("part", part).length === 1) {
    found.push(cssSuggestion(cssTest("part", "=", part), "stable"));
  }
  if (cssTagOf(element) && lookup.all({ tag, where: [] }).length === 1 && !found.some(({ value }) => value === tag)) {
    found.push(cssSuggestion(tag, "position", { code: "lone in scope", role }));
  }
  return found.length > 0
    ? found.sort(byTier)
    : [cssSuggestion(buildCssPath(element, screen), "position", { code: "position" })];
}

/** Prefixes `inner` with the locator of its frame or shadow host. The result has the weaker tier of the two. */
export function prefixWithHost(host: Suggestion, into: Entrance["into"], inner: Suggestion): Suggestion {
  const { using, value, via = [], reason } = host;
  const risks = [...inner.reason.risks, ...reason.risks];
  return {
    ...inner,
    via: [...via, { using, value, into }],
    tier: byTier(host, inner) > 0 ? host.tier : inner.tier,
    reason: {
      basis: inner.reason.basis ?? reason.basis,
      risks: uniqueBy(risks, ({ code }) => code),
    },
  };
}
