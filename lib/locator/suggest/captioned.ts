// Locators that reach the element from a uniquely named sibling.
import { ancestorsOf, type UiElement } from "../../core/element.ts";
import { subtreeLabels } from "../../screen/rows.ts";
import { descendantsOf } from "../../screen/screen.ts";
import { combine, type Grade } from "./clues.ts";
import { type Anchor, isProse, type Names } from "./names.ts";
import type { Step } from "./query.ts";
import { type Candidate, childStepsOnly, down, isLevel, isRowSized, named, placeOf, reach, stable } from "./steps.ts";

/** A caption on the control's own line is surely its own; the one above may belong to the control before. */
function byOrder({ element: caption, grade }: Anchor, element: UiElement): Grade {
  return combine(grade, {
    tier: "text",
    cost: isLevel(caption, element) ? 70 : 85,
    warning: "relies on the order of the two",
  });
}

/** A caption is level with its control, or just above it. */
function isCaptionOf({ rect: caption }: UiElement, { rect }: UiElement): boolean {
  return !caption || !rect || (caption.y < rect.y + rect.height && rect.y - caption.y < caption.height * 4 + 20);
}

/** After its caption: "the field that follows Email". Rows of a list are no captions for one another. */
export function afterLabel(element: UiElement, names: Names): Candidate[] {
  if (childStepsOnly(names)) return [];
  for (const holder of [element, ...ancestorsOf(element).slice(0, 2)]) {
    if (!holder.parent || holder.parent.region === "list") break;
    const { index } = placeOf(holder);
    let anchor: Anchor | undefined;
    for (const caption of holder.parent.children.slice(Math.max(0, index - 3), index).reverse()) {
      const own = caption.actionable || !isCaptionOf(caption, element) ? undefined : names.anchorAt(caption);
      if (own && (!anchor || own.grade.cost + 50 < anchor.grade.cost)) anchor = own;
      if (caption.tag === holder.tag || caption.actionable) break;
    }
    const target = holder === element ? { steps: [], grade: stable(0) } : reach(element, holder, names);
    if (!target) break;
    if (!anchor) continue;
    const steps: Step[] = [down(anchor), { axis: "next", tag: holder.tag, where: [] }, ...target.steps];
    return [{
      query: { steps },
      grade: combine(byOrder(anchor, element), target.grade),
      basis: `follows ${named(anchor)}`,
    }];
  }
  return [];
}

/** Before its caption: "the box that stands before Remember me". */
export function beforeLabel(element: UiElement, names: Names): Candidate[] {
  const caption = element.parent?.children[placeOf(element).index + 1];
  if (!caption || childStepsOnly(names) || element.parent!.region === "list") return [];
  const hasOwnCaption = subtreeLabels(names.screen)[element.node] !== undefined;
  const anchor = !hasOwnCaption && isCaptionOf(caption, element) && caption.tag !== element.tag
    ? names.anchorAt(caption, "label")
    : undefined;
  if (!anchor) return [];
  const step: Step = { axis: "descendant", tag: element.tag, where: [], before: anchor.match };
  return [{
    query: { steps: [step] },
    grade: combine(byOrder(anchor, element), stable(5)),
    basis: `precedes ${named(anchor)}`,
  }];
}

/** How many siblings away a section's heading may be. */
const SECTION_SIZE = 8;

/** Between two headings of a flat page: "the Auto option after Headlights and before Fog lights". */
export function inSection(element: UiElement, names: Names): Candidate[] {
  const siblings = element.parent?.children ?? [];
  if (childStepsOnly(names) || siblings.length > 200 || element.parent?.region === "list" || !isRowSized(element)) {
    return [];
  }
  const label = descendantsOf(names.screen, element).map((inner) => names.of(inner)[0])
    .find(({ clue, grade }) => clue?.kind === "label" && grade.cost < 100 && !grade.fleeting);
  if (!label) return [];
  const { index } = placeOf(element);
  const heading = (nearestFirst: UiElement[]) =>
    nearestFirst.slice(0, SECTION_SIZE).flatMap((sibling) =>
      sibling.actionable ? [] : names.anchorAt(sibling, "label") ?? []
    );
  const isRival = (other: UiElement) =>
    other !== element && other.tag === element.tag && names.lookup.countUnder(label.match, other) > 0;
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
  const step: Step = { axis: "later", tag: element.tag, where: [], has: label.match, until: end?.match };
  return [{
    query: { steps: [down(start), step] },
    grade: combine(start.grade, label.grade, stable(40, "relies on the order of the sections")),
    basis: `in the section of ${named(start)}`,
  }];
}
