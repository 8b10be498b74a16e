// Builds locators for a web element that no id or label identifies, from its `name`, `href` or CSS class. Each of these
// survives a change of layout, which a position does not.
//
// 1. List the element's tests: its name, its address, and each class that is neither generated nor a state.
// 2. Take the first test that only this element passes.
// 3. If there is none, take the first that is unique inside an ancestor with an id or a class of its own.
//
// For example, a back arrow that CSS draws gets `a.back`. If the previous page is kept behind the present one with an
// arrow of its own, it gets `.page-current a.back`.
import { ancestorsOf, isSecret, type UiElement } from "../../core/element.ts";
import { generatedIdSign } from "../../core/naming.ts";
import { overlayOver } from "../../screen/layers.ts";
import { judgeNumbering } from "../../screen/numbered_ids.ts";
import { perElement, type Screen } from "../../screen/screen.ts";
import { CSS_CLASS, lookupOf, type Match } from "../match/lookup.ts";
import { CSS_NAME } from "../syntax/quoting.ts";
import { isUsable } from "./attribute_candidates.ts";
import { type Candidate, descendantStep, toBasis } from "./candidate.ts";
import { COST } from "./costs.ts";
import { type Description, findAnchor } from "./descriptions.ts";
import { combineGrades, stable, text } from "./grade.ts";

/** A class with one of these words moves to another element when the page is used, as `tab-active` does. */
const STATE_WORD = new RegExp(
  "^(is|has|not|no|on|off|in|out|(in)?active|activated|current|previous|(un)?selected|(un)?checked|pressed|" +
    "focus(ed)?|hover(ed)?|(dis|en)abled|open(ed)?|closed|expanded|collapsed|show(n|ing)?|hidden|visible|(in)?valid|" +
    "error|success|dirty|pristine|(un)?touched|empty|filled|loading|loaded|hydrated|done|completed?|(un)?read|" +
    "highlight(ed)?|first|last|odd|even)$",
);
/** The states that mark the page, tab or dialog that is in front. */
const FRONT_WORD = /^(current|active|open(ed)?|in|show(n)?|visible)$/;

const wordsOf = (name: string) => name.replace(/([a-z])([A-Z])/g, "$1-$2").toLowerCase().split(/[-_]+/);
const isStateClass = (name: string) => wordsOf(name).some((word) => STATE_WORD.test(word));

/** True for a class that a build tool made (`css-1x2y3z`, `sc-bdVaJa`), or that sets a size (`col-6`). */
export const isGeneratedClass = (name: string): boolean => /\d|[A-Z][a-z]?[A-Z]/.test(name);

function listClasses(element: UiElement, screen: Screen): string[] {
  if (isSecret(element, "class")) return [];
  return lookupOf(screen).valuesOf(element, CSS_CLASS).filter((name) => CSS_NAME.test(name) && !isGeneratedClass(name));
}

function hasLastingValue(attr: string, element: UiElement, screen: Screen): boolean {
  const field = { attr, value: element.attrs[attr] ?? "", kind: "id" as const };
  return isUsable(field, element, screen) && !generatedIdSign(field.value) && !judgeNumbering(field, element, screen) &&
    !/^(#!?\/?$|javascript:)/i.test(field.value);
}

const listTests = perElement((element, screen): Description[] => {
  const { tag, attrs } = element;
  const byAttribute = (attr: string): Match => ({ tag, where: [[attr, attrs[attr]]] });
  return [
    ...hasLastingValue("name", element, screen) ? [{ match: byAttribute("name"), grade: text(COST.markup.name) }] : [],
    ...hasLastingValue("href", element, screen)
      ? [{ match: byAttribute("href"), grade: text(COST.markup.href, { code: "address" }) }]
      : [],
    // A list of classes usually goes from the general to the particular, as "link icon-only back" does.
    ...listClasses(element, screen).filter((name) => !isStateClass(name)).reverse().map((name): Description => ({
      match: { tag, where: [[CSS_CLASS, name]] },
      grade: text(COST.markup.class, { code: "css class" }),
    })),
  ];
});

function isOutOfReach(element: UiElement, screen: Screen): boolean {
  return !element.visible || element.live?.covered !== undefined || overlayOver(screen, element) !== undefined;
}

/**
 * Finds a class that only `scope` has. A state such as `page-current` will do if the user can reach no other match of
 * `test`, because the locator then means "the one in front".
 */
function findScopeClass(scope: UiElement, test: Match, element: UiElement, screen: Screen): string | undefined {
  const lookup = lookupOf(screen);
  const unique = listClasses(scope, screen).filter((name) => lookup.having(CSS_CLASS, name).length === 1);
  const isInFront = (name: string) =>
    wordsOf(name).some((word) => FRONT_WORD.test(word)) &&
    lookup.all(test).every((other) => other === element || isOutOfReach(other, screen));
  return unique.find((name) => !isStateClass(name)) ?? unique.find(isInFront);
}

function buildInScope(test: Description, scope: UiElement, element: UiElement, screen: Screen): Candidate | undefined {
  const grade = combineGrades(test.grade, stable(COST.markup.inScope));
  const anchor = findAnchor(scope, screen, "id");
  if (anchor?.grade.tier === "stable") {
    return { query: { steps: [anchor, test].map(descendantStep) }, grade, basis: toBasis("inside", anchor) };
  }
  const name = findScopeClass(scope, test.match, element, screen);
  if (name === undefined) return undefined;
  return {
    query: { steps: [{ axis: "descendant", where: [[CSS_CLASS, name]] }, descendantStep(test)] },
    grade: combineGrades(grade, text(0, { code: "css class" })),
    basis: { code: "inside", anchor: name },
  };
}

export function byMarkup(element: UiElement, screen: Screen): Candidate[] {
  if (screen.platform.family !== "web") return [];
  const lookup = lookupOf(screen);
  const tests = listTests(element, screen);
  const own = tests.find(({ match }) => lookup.all(match).length === 1);
  if (own) return [{ query: { steps: [descendantStep(own)] }, grade: own.grade }];
  for (const scope of ancestorsOf(element).filter(({ node }) => node > screen.elements[0].node)) {
    const test = tests.find(({ match }) => lookup.countUnder(match, scope) === 1);
    if (!test) break;
    const candidate = buildInScope(test, scope, element, screen);
    if (candidate) return [candidate];
  }
  return [];
}
