// Small pieces of markup that several sections of the page use.
import type { Blame } from "../../recorder/diagnose/blame.ts";
import { BLAME_LABELS } from "../text/recorder/groups.ts";
import { type Html, markup, type Part } from "./markup.ts";

export const capitalize = (text: string): string => text.charAt(0).toUpperCase() + text.slice(1);

export const percentOf = (part: number, whole: number): string => `${Number((100 * part / (whole || 1)).toFixed(1))}%`;

/** `tone` is a class that sets a colour, such as an outcome or a blame. */
export function renderBadge(text: string, tone = ""): Html {
  return markup`<span class="badge ${tone}">${text}</span>`;
}

export function renderBlame(blame: Blame): Html {
  return renderBadge(`Blame: ${BLAME_LABELS[blame]}`, blame);
}

/** A labelled locator or text. */
export function renderRow(label: string, text: string, tone = ""): Html {
  return markup`<div class="row ${tone}"><b>${label}</b> <code>${text}</code></div>`;
}

/** One bar that is divided in proportion to the values. It is SVG because the page's policy allows no style attribute. */
export function renderStackedBar(parts: { tone: string; value: number }[]): Html {
  const total = parts.reduce((sum, { value }) => sum + value, 0);
  let start = 0;
  const rects = parts.filter(({ value }) => value > 0).map(({ tone, value }) => {
    const x = percentOf(start, total);
    start += value;
    return markup`<rect class="${tone}" x="${x}" width="${percentOf(value, total)}" height="100%"/>`;
  });
  return markup`<svg class="bar" height="10" aria-hidden="true">${rects}</svg>`;
}

/** A part of the page, with its entry in the navigation bar. */
export interface Section {
  id: string;
  title: string;
  /** A count or a total that stands beside the title. */
  figure: string | number;
  body: Part;
}
