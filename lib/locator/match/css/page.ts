import type { UiElement } from "../../../core/element.ts";
import { perScreen, type Screen } from "../../../screen/screen.ts";

/** An element's position among its siblings, counted from 1. */
export interface Place {
  position: number;
  /** The siblings that are counted, including the element. */
  siblings: UiElement[];
}

/** What selectors need to know about a page. Arrays other than `elements` are indexed by `node`. */
export interface Page {
  /** In document order. The content of a `<template>` is left out, because it is not part of the page. */
  elements: UiElement[];
  /** Positions among all siblings, for `:nth-child`. */
  asChild: Place[];
  /** Positions among the siblings with the same tag, for `:nth-of-type`. */
  asType: Place[];
}

export const pageOf: (screen: Screen) => Page = perScreen((screen) => {
  const page: Page = { elements: [], asChild: new Array(screen.all.length), asType: new Array(screen.all.length) };
  const place = (siblings: UiElement[], into: Place[]): void =>
    siblings.forEach((element, i) => into[element.node] = { position: i + 1, siblings });
  const placeAll = (siblings: UiElement[]): void => {
    place(siblings, page.asChild);
    for (const sameTag of Map.groupBy(siblings, ({ tag }) => tag).values()) place(sameTag, page.asType);
  };
  placeAll(screen.all.filter((element) => !element.parent));
  // A shadow root is not an element, so the loop below would not number its children.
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
