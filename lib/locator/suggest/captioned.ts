// Locators that reach the element from a uniquely named sibling.
import { ancestorsOf, isInside, type UiElement } from "../../core/element.ts";
import { isLevel } from "../../core/geometry.ts";
import { captionOf } from "../../screen/caption.ts";
import { controlOf } from "../../screen/control.ts";
import { placeOf, subtreeLabels } from "../../screen/rows.ts";
import { descendantsOf, type Screen } from "../../screen/screen.ts";
import { lookupOf } from "../match/lookup.ts";
import { basisOf, type Candidate, childStepsOnly, down, isRowSized, reach } from "./candidate.ts";
import { COST, MOST } from "./costs.ts";
import { type Anchor, anchorAt, descriptionsOf, isProse } from "./descriptions.ts";
import { combine, type Grade, isSound, stable, text } from "./grade.ts";
import type { QueryStep } from "./query.ts";

function ownCaption(element: UiElement, screen: Screen): UiElement | undefined {
  const control = controlOf(screen, element);
  return control && captionOf(screen, control);
}

function byOrder({ element: caption, grade, clue }: Anchor, element: UiElement, screen: Screen): Grade {
  const own = ownCaption(element, screen);
  const isBeside = own ? own === caption || isInside(own, caption) : isLevel(caption.rect, element.rect);
  // A sentence above a field is more often a passing message than its caption.
  const cost = isBeside
    ? COST.caption.beside
    : COST.caption.above + (/[.!。]$/.test(clue.value) ? COST.caption.sentence : 0);
  return combine(grade, text(cost, { code: "caption order" }));
}

/** A caption is level with its control, or just above it. */
function isCaptionOf({ rect: caption }: UiElement, { rect }: UiElement): boolean {
  if (!caption || !rect) return true;
  const farthest = caption.height * MOST.toCaption.lines + MOST.toCaption.pixels;
  return caption.y < rect.y + rect.height && rect.y - caption.y < farthest;
}

/** After its caption: "the field that follows Email". Rows of a list are no captions for one another. */
export function afterLabel(element: UiElement, screen: Screen): Candidate[] {
  if (childStepsOnly(screen)) return [];
  const title = ownCaption(element, screen);
  for (const holder of [element, ...ancestorsOf(element).slice(0, MOST.toCaption.levels)]) {
    if (!holder.parent || holder.parent.region === "list") break;
    const { index } = placeOf(holder);
    let anchor: Anchor | undefined;
    for (const caption of holder.parent.children.slice(Math.max(0, index - MOST.toCaption.siblings), index).reverse()) {
      const own = caption.actionable || !isCaptionOf(caption, element) ? undefined : anchorAt(caption, screen);
      const margin = caption === title ? -COST.caption.farther : COST.caption.farther;
      if (own && (!anchor || own.grade.cost + margin < anchor.grade.cost)) anchor = own;
      if (caption.tag === holder.tag || caption.actionable) break;
    }
    const target = holder === element ? { steps: [], grade: stable(0) } : reach(element, holder, screen);
    if (!target) break;
    if (!anchor) continue;
    const steps: QueryStep[] = [down(anchor), { axis: "next", tag: holder.tag, where: [] }, ...target.steps];
    return [{
      query: { steps },
      grade: combine(byOrder(anchor, element, screen), target.grade),
      basis: basisOf("follows", anchor),
    }];
  }
  return [];
}

/** Before its caption: "the box that stands before Remember me". */
export function beforeLabel(element: UiElement, screen: Screen): Candidate[] {
  const caption = element.parent?.children[placeOf(element).index + 1];
  if (!caption || childStepsOnly(screen) || element.parent!.region === "list") return [];
  const hasOwnCaption = subtreeLabels(screen)[element.node] !== undefined;
  const anchor = !hasOwnCaption && isCaptionOf(caption, element) && caption.tag !== element.tag
    ? anchorAt(caption, screen, "label")
    : undefined;
  if (!anchor) return [];
  const step: QueryStep = { axis: "descendant", tag: element.tag, where: [], before: anchor.match };
  return [{
    query: { steps: [step] },
    grade: combine(byOrder(anchor, element, screen), stable(COST.caption.after)),
    basis: basisOf("precedes", anchor),
  }];
}

/** Between two headings of a flat page: "the Auto option after Headlights and before Fog lights". */
export function inSection(element: UiElement, screen: Screen): Candidate[] {
  const siblings = element.parent?.children ?? [];
  const isFlatPage = siblings.length <= MOST.inside.flatPage && element.parent?.region !== "list";
  if (childStepsOnly(screen) || !isFlatPage || element.editable || !isRowSized(element)) return [];
  const label = descendantsOf(screen, element).map((inner) => descriptionsOf(inner, screen)[0])
    .find(({ clue, grade }) => clue?.kind === "label" && isSound(grade));
  if (!label) return [];
  const { index } = placeOf(element);
  const heading = (nearestFirst: UiElement[]) =>
    nearestFirst.slice(0, MOST.toHeading).flatMap((sibling) =>
      sibling.actionable ? [] : anchorAt(sibling, screen, "label") ?? []
    );
  const isRival = (other: UiElement) =>
    other !== element && other.tag === element.tag && lookupOf(screen).countUnder(label.match, other) > 0;
  const rivals = siblings.filter(isRival);
  const [earlier, later] = [
    rivals.findLast(({ node }) => node < element.node),
    rivals.find(({ node }) => node > element.node),
  ];
  const starts = heading(siblings.slice(0, index).reverse()).filter((anchor) =>
    anchor.element.node > (earlier?.node ?? -1)
  );
  const start = starts.find(({ clue }) => !isProse(clue.value)) ?? starts[0];
  const end = later && heading(siblings.slice(index + 1)).find((anchor) => anchor.element.node <= later.node);
  if (!start || (later && !end)) return [];
  const step: QueryStep = { axis: "later", tag: element.tag, where: [], has: label.match, until: end?.match };
  return [{
    query: { steps: [down(start), step] },
    grade: combine(start.grade, label.grade, stable(COST.anchor.section, { code: "section order" })),
    basis: basisOf("in section", start),
  }];
}
