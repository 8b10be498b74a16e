import type { UiElement } from "../../../core/element.ts";
import { perScreen, type Screen } from "../../../screen/screen.ts";

/** An element's place among its siblings, counted from 1. */
export interface Place {
  position: number;
  /** The siblings counted, itself included. */
  among: UiElement[];
}

/** What selectors need to know about a page. Arrays other than `elements` are indexed by `node`. */
export interface Page {
  /** In document order, without the content of templates, which is not in the page. */
  elements: UiElement[];
  asChild: Place[];
  asType: Place[];
}

export const pageOf: (screen: Screen) => Page = perScreen((screen) => {
  const page: Page = { elements: [], asChild: new Array(screen.all.length), asType: new Array(screen.all.length) };
  const place = (siblings: UiElement[], into: Place[]): void =>
    siblings.forEach((element, i) => into[element.node] = { position: i + 1, among: siblings });
  const placeAll = (siblings: UiElement[]): void => {
    place(siblings, page.asChild);
    for (const sameTag of Map.groupBy(siblings, ({ tag }) => tag).values()) place(sameTag, page.asType);
  };
  placeAll(screen.all.filter((element) => !element.parent));
  // A shadow root holds elements, and is none itself.
  if (screen.all[0] !== screen.elements[0]) placeAll(screen.all[0].children);
  let skipThrough = -1;
  for (const element of screen.elements) {
    if (element.node <= skipThrough) continue;
    page.elements.push(element);
    if (element.tag === "template") skipThrough = element.lastNode;
    else if (element.children.length > 0) placeAll(element.children);
  }
  return page;
});
