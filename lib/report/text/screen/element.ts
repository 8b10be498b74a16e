import { ancestorsOf, type UiElement } from "../../../core/element.ts";
import { formatRect } from "../../../core/geometry.ts";
import type { Syntax } from "../../../core/locator.ts";
import { escapeInvisible, indent, quoteShort } from "../../../core/text.ts";
import { bestLocator } from "../../../locator/suggest/suggest.ts";
import { factsOf, onePerControl, partsOf } from "../../../screen/control.ts";
import { findCover } from "../../../screen/cover.ts";
import { listedElements } from "../../../screen/outline.ts";
import type { View } from "../../../screen/refs.ts";
import { suggestionLines } from "../locators/suggestion.ts";
import { elementLine, lineInRow, shownAttributes } from "./tree.ts";

const MAX_ANCESTORS = 6;

function formatAttributes(element: UiElement): string {
  const attributes = shownAttributes(element).filter(([, value]) => value !== "")
    .map(([name, value]) => `${escapeInvisible(name)}=${quoteShort(value, 4000)}`);
  return `<${escapeInvisible(element.tag)}>: ${attributes.join(" ")}`;
}

/** Describes one element in full: its position, state, attributes, ancestors and best locator. */
export function elementLines(view: View, element: UiElement, syntax?: Syntax): string[] {
  const { screen } = view;
  const parts = partsOf(screen, element);
  const listed = ancestorsOf(parts[0]).filter((ancestor) => listedElements(screen).has(ancestor));
  const ancestors = onePerControl(screen, listed).slice(0, MAX_ANCESTORS);
  const cover = findCover(screen, element);
  const best = bestLocator(element, screen);
  return [
    lineInRow(view, element),
    `Position: ${element.rect ? `${formatRect(element.rect)} (x,y width x height)` : "not reported"}`,
    `State: ${element.visible ? "visible" : "hidden or off-screen"}, ${
      factsOf(screen, element).enabled ? "enabled" : "disabled"
    }`,
    cover
      ? `${cover.certain ? "Covered" : "May be covered"} by ${elementLine(view, cover.by, 60)}`
      : "Nothing covers it.",
    `Attributes of ${formatAttributes(element)}`,
    ...parts.filter((part) => part !== element).map((part) => `Same control, ${formatAttributes(part)}`),
    ...ancestors.length > 0
      ? ["Ancestors, nearest first:", ...ancestors.map((up) => indent(elementLine(view, up, 60)))]
      : [],
    ...best ? ["Locator:", ...suggestionLines(best, syntax).map(indent)] : [],
  ];
}
