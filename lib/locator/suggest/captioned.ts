// Builds locators that reach an element from a sibling with a unique id or label, such as a caption or a heading.
// For example, an input with no id below the text "Email" gets
// `//*[@text="Email"]/following-sibling::android.widget.EditText[1]`.
import { ancestorsOf, isInside, type UiElement } from "../../core/element.ts";
import { isLevel } from "../../core/geometry.ts";
import { findControlCaption } from "../../screen/caption.ts";
import { controlOf } from "../../screen/control.ts";
import { placeOf, subtreeLabels } from "../../screen/rows.ts";
import { descendantsOf, type Screen } from "../../screen/screen.ts";
import { lookupOf } from "../match/lookup.ts";
import {
  allowsOnlyChildSteps,
  buildStepsWithin,
  type Candidate,
  descendantStep,
  isRowSized,
  toBasis,
} from "./candidate.ts";
import { COST, MAX } from "./costs.ts";
import { type Anchor, describeElement, findAnchor, isSentence } from "./descriptions.ts";
import { combineGrades, type Grade, isSound, stable, text } from "./grade.ts";
import type { QueryStep } from "./query.ts";

function findCaption(element: UiElement, screen: Screen): UiElement | undefined {
  const control = controlOf(screen, element);
  return control && findControlCaption(screen, control);
}

/** Grades a locator that depends on the order of a caption and its control. */
function gradeCaptionOrder({ element: caption, grade, attribute }: Anchor, element: UiElement, screen: Screen): Grade {
  const own = findCaption(element, screen);
  const isBeside = own ? own === caption || isInside(own, caption) : isLevel(caption.rect, element.rect);
  // A full sentence above a field is more often a temporary message than the field's caption.
  const cost = isBeside
    ? COST.caption.beside
    : COST.caption.above + (/[.!。]$/.test(attribute.value) ? COST.caption.sentence : 0);
  return combineGrades(grade, text(cost, { code: "caption order" }));
}

/** True if the first element is level with the second or just above it, as a caption is. Unknown bounds pass. */
function isPlacedAsCaption({ rect: caption }: UiElement, { rect }: UiElement): boolean {
  if (!caption || !rect) return true;
  const farthest = caption.height * MAX.toCaption.lines + MAX.toCaption.pixels;
  return caption.y < rect.y + rect.height && rect.y - caption.y < farthest;
}

/**
 * Locates the element as the sibling after its caption: "the field that follows Email". The element may also be inside
 * that sibling. A row of a list is never used as the caption of the next row.
 */
export function afterLabel(element: UiElement, screen: Screen): Candidate[] {
  if (allowsOnlyChildSteps(screen)) return [];
  const title = findCaption(element, screen);
  for (const wrapper of [element, ...ancestorsOf(element).slice(0, MAX.toCaption.levels)]) {
    if (!wrapper.parent || wrapper.parent.region === "list") break;
    const { index } = placeOf(wrapper);
    let anchor: Anchor | undefined;
    for (const caption of wrapper.parent.children.slice(Math.max(0, index - MAX.toCaption.siblings), index).reverse()) {
      const own = caption.actionable || !isPlacedAsCaption(caption, element) ? undefined : findAnchor(caption, screen);
      const margin = caption === title ? -COST.caption.farther : COST.caption.farther;
      if (own && (!anchor || own.grade.cost + margin < anchor.grade.cost)) anchor = own;
      if (caption.tag === wrapper.tag || caption.actionable) break;
    }
    const target = wrapper === element ? { steps: [], grade: stable(0) } : buildStepsWithin(element, wrapper, screen);
    if (!target) break;
    if (!anchor) continue;
    const steps: QueryStep[] = [descendantStep(anchor), { axis: "next", tag: wrapper.tag, where: [] }, ...target.steps];
    return [{
      query: { steps },
      grade: combineGrades(gradeCaptionOrder(anchor, element, screen), target.grade),
      basis: toBasis("follows", anchor),
    }];
  }
  return [];
}

/** Locates the element as the sibling before its caption: "the checkbox just before Remember me". */
export function beforeLabel(element: UiElement, screen: Screen): Candidate[] {
  const caption = element.parent?.children[placeOf(element).index + 1];
  if (!caption || allowsOnlyChildSteps(screen) || element.parent!.region === "list") return [];
  const hasOwnCaption = subtreeLabels(screen)[element.node] !== undefined;
  const anchor = !hasOwnCaption && isPlacedAsCaption(caption, element) && caption.tag !== element.tag
    ? findAnchor(caption, screen, "label")
    : undefined;
  if (!anchor) return [];
  const step: QueryStep = { axis: "descendant", tag: element.tag, where: [], before: anchor.match };
  return [{
    query: { steps: [step] },
    grade: combineGrades(gradeCaptionOrder(anchor, element, screen), stable(COST.caption.after)),
    basis: toBasis("precedes", anchor),
  }];
}

/**
 * Locates the element between two headings that are its siblings, on a page whose sections have no containers: "the
 * Auto option after Headlights and before Fog lights".
 */
export function inSection(element: UiElement, screen: Screen): Candidate[] {
  const siblings = element.parent?.children ?? [];
  const isFlatPage = siblings.length <= MAX.inside.flatPage && element.parent?.region !== "list";
  if (allowsOnlyChildSteps(screen) || !isFlatPage || element.editable || !isRowSized(element)) return [];
  const label = descendantsOf(screen, element).map((inner) => describeElement(inner, screen)[0])
    .find(({ attribute, grade }) => attribute?.kind === "label" && isSound(grade));
  if (!label) return [];
  const { index } = placeOf(element);
  const findHeadings = (nearestFirst: UiElement[]) =>
    nearestFirst.slice(0, MAX.toHeading).flatMap((sibling) =>
      sibling.actionable ? [] : findAnchor(sibling, screen, "label") ?? []
    );
  const isDuplicate = (other: UiElement) =>
    other !== element && other.tag === element.tag && lookupOf(screen).countUnder(label.match, other) > 0;
  const duplicates = siblings.filter(isDuplicate);
  const earlier = duplicates.findLast(({ node }) => node < element.node);
  const later = duplicates.find(({ node }) => node > element.node);
  const starts = findHeadings(siblings.slice(0, index).reverse()).filter((anchor) =>
    anchor.element.node > (earlier?.node ?? -1)
  );
  const start = starts.find(({ attribute }) => !isSentence(attribute.value)) ?? starts[0];
  const end = later && findHeadings(siblings.slice(index + 1)).find((anchor) => anchor.element.node <= later.node);
  if (!start || (later && !end)) return [];
  const step: QueryStep = { axis: "later", tag: element.tag, where: [], has: label.match, until: end?.match };
  return [{
    query: { steps: [descendantStep(start), step] },
    grade: combineGrades(start.grade, label.grade, stable(COST.anchor.section, { code: "section order" })),
    basis: toBasis("in section", start),
  }];
}
