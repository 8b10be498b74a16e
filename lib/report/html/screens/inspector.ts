// The data for the element inspector (browser/inspector.js): each element's bounds and proven locators.
import type { Rect } from "../../../core/geometry.ts";
import type { Syntax } from "../../../core/locator.ts";
import { suggest } from "../../../locator/suggest/suggest.ts";
import { codeLines } from "../../../locator/syntax/frame_code.ts";
import { printLocator } from "../../../locator/syntax/target.ts";
import { overlayOver } from "../../../screen/layers.ts";
import { visibleOutline } from "../../../screen/outline.ts";
import type { Screen } from "../../../screen/screen.ts";
import { reasonText } from "../../text/locators/suggestion.ts";
import { listStates } from "../../text/screen/tree.ts";
import { describeElement } from "./differences.ts";
import { clipTo } from "./drawing.ts";

export interface InspectedElement {
  /** Its index in the page source. */
  node: number;
  rect: Rect;
  name: string;
  /** The element lies under a dialog or a drawer, so the pointer cannot be on it. */
  isCovered?: boolean;
  /** Most durable first. Each selects this element and no other on this screen. */
  locators: { text: string; tier: string; reason: string }[];
}

export interface Inspection {
  elements: InspectedElement[];
  /** Says what the inspector lacks for this screen. */
  note?: string;
}

const MAX_ELEMENTS = 250;
const MAX_LOCATORS = 3;

export function inspectScreen(screen: Screen, area: Rect, syntax?: Syntax): Inspection {
  const placed = visibleOutline(screen).entries.flatMap(({ element }) => {
    const rect = clipTo(area, element);
    return rect ? [{ element, rect }] : [];
  });
  const elements = placed.slice(0, MAX_ELEMENTS).map(({ element, rect }) => ({
    node: element.node,
    rect,
    name: [describeElement(element, screen), ...listStates(screen, element)].join(" "),
    isCovered: overlayOver(screen, element) && true,
    locators: (screen.incomplete ? [] : suggest(element, screen)).slice(0, MAX_LOCATORS).map((each) => ({
      text: syntax ? codeLines(each, syntax).join("\n") : printLocator(each),
      tier: each.tier,
      reason: reasonText(each.reason),
    })),
  }));
  if (screen.incomplete) return { elements, note: "The page source is incomplete, so no locator can be proven." };
  const isCut = placed.length > MAX_ELEMENTS;
  return { elements, note: isCut ? `The first ${MAX_ELEMENTS} of ${placed.length} elements are listed.` : undefined };
}
