// A failure's screen beside its baseline, with the differences marked on both.
import { isSameScreen } from "../../../compare/screens.ts";
import type { UiElement } from "../../../core/element.ts";
import type { Rect } from "../../../core/geometry.ts";
import type { Recorded } from "../../../recorder/analyze/record.ts";
import { matchFind } from "../../../recorder/capture/capture.ts";
import type { Explanation } from "../../../recorder/diagnose/explain.ts";
import { findOf } from "../../../recorder/trace/subject.ts";
import { type Html, markup, type Part } from "../markup.ts";
import { type Difference, kindOfDifference, listDifferences, selectDifferences } from "./differences.ts";
import { chooseFontSize, clipTo, rectAttributes } from "./drawing.ts";
import type { Gallery, ScreenImage } from "./gallery.ts";

/** The element to draw a box around, and the words for it in the caption. */
interface Highlight {
  element: UiElement;
  caption: string;
  isSure: boolean;
}

export interface Figures {
  html: Html;
  thumbnail: Html;
}

const MAX_DIFFERENCES = 9;

async function chooseHighlight({ record, cause, finding, view }: Explanation): Promise<Highlight | undefined> {
  if (record.healedBy) {
    const [element] = await matchFind(record.healedBy, view?.screen) ?? [];
    return element && { element, caption: "what the heal used", isSure: true };
  }
  if (finding?.repair) return { element: finding.repair.element, caption: "what the repair finds", isSure: true };
  if (finding?.textChange) {
    return { element: finding.textChange.element, caption: "the element whose text changed", isSure: false };
  }
  if (finding?.closest[0]) return { element: finding.closest[0], caption: "a look-alike", isSure: false };
  const read = cause?.kind === "assertion" ? cause.readings.at(-1)! : undefined;
  const element = read && findOf(read)
    ? (await matchFind(findOf(read)!, view?.screen))?.[read.nth ?? 0]
    : cause?.element;
  const caption = read
    ? "the element last read"
    : cause?.kind === "dead_step"
    ? "the earlier step's element"
    : "the element";
  return element && { element, caption, isSure: false };
}

/** A locator with several matches, or under a parent element, does not say which element the test meant. */
async function findSoughtElement({ record, baseline }: Explanation): Promise<Highlight | undefined> {
  const find = findOf(record.subject);
  const matches = find && !find.within ? await matchFind(find, baseline?.screen) : undefined;
  return matches?.length === 1 ? { element: matches[0], caption: "what the locator found", isSure: false } : undefined;
}

const placeOn = ({ area, isAligned }: ScreenImage, element?: UiElement) =>
  element && isAligned ? clipTo(area, element) : undefined;

/** An element that is already boxed gets only the number. */
function renderMark(rect: Rect, area: Rect, tone: string, number: number, isBoxed: boolean): Html {
  const radius = Math.round(chooseFontSize(area) * 0.85);
  const x = Math.max(area.x + radius, Math.min(rect.x + rect.width, area.x + area.width - radius));
  const y = Math.max(area.y + radius, rect.y);
  const outline = !isBoxed && markup`<rect ${rectAttributes(rect)} fill="none"/>`;
  return markup`<g class="mark ${tone}">${outline}<circle cx="${x}" cy="${y}" r="${radius}"/>
<text x="${x}" y="${y}" font-size="${Math.round(radius * 1.25)}">${number}</text></g>`;
}

function renderImage({ id, area }: ScreenImage, label: string, overlay: Part): Html {
  const viewBox = [area.x, area.y, area.width, area.height].join(" ");
  return markup`<svg class="screen" role="img" aria-label="${label}" viewBox="${viewBox}"><use href="#${id}"/>${overlay}</svg>`;
}

function renderBox(image: ScreenImage, highlight?: Highlight): Html | undefined {
  const rect = placeOn(image, highlight?.element);
  if (!highlight || !rect) return undefined;
  const { isSure, element: { node } } = highlight;
  return markup`<rect class="box${isSure && " good"}" data-node="${node}" ${rectAttributes(rect)} fill="none"/>`;
}

interface Side {
  title: string;
  image: ScreenImage;
  highlight?: Highlight;
  /** Which element of a difference is on this side. */
  key: "old" | "now";
  inspectionId?: string;
}

function renderFigure({ title, image, highlight, key, inspectionId }: Side, differences: Difference[]): Html {
  const marks = differences.map((difference, i) => {
    const rect = difference[key]?.visible && placeOn(image, difference[key]);
    return rect &&
      renderMark(rect, image.area, kindOfDifference(difference), i + 1, difference[key] === highlight?.element);
  });
  const box = renderBox(image, highlight);
  const notes = [image.isDrawn && "Drawn from the page source.", box && `Boxed: ${highlight!.caption}.`];
  return markup`<figure${inspectionId && markup` data-inspection="${inspectionId}"`}><h5>${title}</h5>
${renderImage(image, title, [box, marks])}<figcaption>${notes.filter(Boolean).join(" ")}</figcaption></figure>`;
}

function renderDifference(difference: Difference, i: number): Html {
  const { name, from, to, old, now } = difference;
  const change = old && now
    ? markup`<code>${from && markup`<del>${from}</del>`}${to && markup`<ins>${to}</ins>`}</code>`
    : markup` <span class="faint">${old ? "has no match in this build" : "has no match in the baseline"}</span>`;
  return markup`<li><span class="number ${kindOfDifference(difference)}">${
    i + 1
  }</span> <div><code>${name}</code>${change}</div></li>`;
}

/** `differences` is undefined when the baseline is another screen. */
function renderDifferences(differences: Difference[] | undefined, shown: Difference[]): Html {
  const rest = (differences?.length ?? 0) - shown.length;
  const body = !differences
    ? markup`<p>This is a different screen from the one on which the locator last worked.</p>`
    : differences.length === 0
    ? markup`<p>No visible element differs in its id, text or state.</p>`
    : markup`<ul class="differences">${shown.map(renderDifference)}</ul>`;
  return markup`<div><h5>Differences</h5>${body}${rest > 0 && markup`<p class="faint">And ${rest} more.</p>`}</div>`;
}

/** With `isBrief`, the screen is only drawn: the screenshot is not decoded, and no locators are worked out. */
export async function renderFigures(
  recorded: Recorded,
  explanation: Explanation,
  gallery: Gallery,
  isBrief: boolean,
): Promise<Figures | undefined> {
  const screen = explanation.view?.screen;
  const bytes = isBrief ? undefined : await recorded.screenshot();
  const image = (bytes && await gallery.addScreenshot(bytes, screen)) ?? (screen && await gallery.addDrawing(screen));
  if (!image) return undefined;
  const highlight = await chooseHighlight(explanation);
  const canInspect = screen && image.isAligned && !isBrief;
  const inspectionId = canInspect ? await gallery.addInspection(screen, image.area) : undefined;

  const baseline = screen && explanation.baseline?.screen;
  const baselineImage = baseline && await gallery.addDrawing(baseline);
  const sought = await findSoughtElement(explanation);
  const differences = baseline && isSameScreen(baseline, screen)
    ? listDifferences(baseline, screen, sought?.element)
    : undefined;

  const sides: Side[] = [{ title: "This build", image, highlight, key: "now", inspectionId }];
  if (baselineImage) sides.unshift({ title: "Baseline", image: baselineImage, highlight: sought, key: "old" });
  const shown = selectDifferences(differences ?? [], MAX_DIFFERENCES);
  const figures = sides.map((side) => renderFigure(side, shown));
  return {
    html: markup`<div class="screens ${image.area.width > image.area.height ? "wide" : "tall"}">${figures}
<div class="beside">${baseline && renderDifferences(differences, shown)}</div></div>`,
    thumbnail: renderImage(image, "The screen at the failure", renderBox(image, highlight)),
  };
}
