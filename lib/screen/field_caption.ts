// Finds the field that a text names, so that typing into "City" reaches the input beside that word.
//
// A web page may tie the two together in its markup. Otherwise the layout must leave no doubt:
// 1. The text and the field share a row that holds no other field, and the text is the row's first; or
// 2. Captions and fields alternate in one container, and the field is the next thing after the text.
// In both cases the two must be next to each other on the screen, and the field must have no other name.
//
// Example: in `<div><span>City</span><input></div>`, "City" names the input. The heading "Address" above several such
// rows names none, since each row has a caption of its own.
import { isInControl, isInside, labelOf, selfOrAncestor, type UiElement } from "../core/element.ts";
import { isLevel } from "../core/geometry.ts";
import { fold } from "../core/text.ts";
import { isRowSized } from "./rows.ts";
import { descendantsOf, type Screen, subtreeOf } from "./screen.ts";

type FieldTest = (element: UiElement) => boolean;

/** A caption above its field is at most this many of its own heights away. */
const MAX_GAP_IN_HEIGHTS = 1.5;

/** The field of the `label` element that holds `text`, or the one field whose `aria-labelledby` refers to it. */
export function findLabelledField(screen: Screen, text: UiElement, isField: FieldTest): UiElement | undefined {
  const { all, elements } = screen;
  const labelled = all[Number(selfOrAncestor(text, ({ live }) => live?.labels !== undefined)?.live?.labels)];
  if (labelled && isField(labelled)) return labelled;
  const named = elements.filter((field) => {
    const label = all[Number(field.live?.namedby)];
    return label && isField(field) && (label === text || isInside(text, label));
  });
  return named.length === 1 ? named[0] : undefined;
}

function areAdjacent({ rect: text }: UiElement, { rect: field }: UiElement): boolean {
  if (!text || !field) return false;
  const gap = field.y - text.y - text.height;
  const isInSameColumn = text.x < field.x + field.width && field.x < text.x + text.width;
  return isLevel(text, field) || (isInSameColumn && field.y >= text.y && gap <= text.height * MAX_GAP_IN_HEIGHTS);
}

function hasOtherName({ live, attrs }: UiElement, caption: string): boolean {
  const name = live?.name ?? attrs["aria-label"];
  return name !== undefined && !fold(name).includes(fold(caption));
}

/** The field that `text` is the caption of, going by the layout alone. */
export function findCaptionedField(screen: Screen, text: UiElement, isField: FieldTest): UiElement | undefined {
  const caption = labelOf(text);
  const label = selfOrAncestor(text, ({ live }) => live?.labels !== undefined);
  const isButtonText = isInControl(text) &&
    !subtreeOf(screen, selfOrAncestor(text, (up) => up.actionable)!).some(isField);
  if (caption === undefined || !text.visible || label || isButtonText) return undefined;
  const container = selfOrAncestor(text, (up) => descendantsOf(screen, up).some(isField));
  if (!container) return undefined;
  const isInField = (each: UiElement) => selfOrAncestor(each, isField) !== undefined;
  const items = descendantsOf(screen, container).filter((each) =>
    isField(each) || (each.visible && /\p{L}/u.test(labelOf(each) ?? "") && !isInField(each))
  );
  const fields = items.filter(isField);
  const isOwnRow = fields.length === 1 && isRowSized(container) && items.find((each) => !isField(each)) === text;
  const next = items[items.indexOf(text) + 1];
  // If the container starts with a field, its captions may follow their fields.
  const alternates = !isField(items[0]) && items.includes(text) && next !== undefined && isField(next);
  const field = alternates ? next : isOwnRow ? fields[0] : undefined;
  return field && areAdjacent(text, field) && !hasOtherName(field, caption) ? field : undefined;
}
