// Draws a screen that has no screenshot, from the bounds and labels in its page source.
import { fieldOf, labelOf, type UiElement } from "../../../core/element.ts";
import { hasArea, intersection, type Rect } from "../../../core/geometry.ts";
import { oneLine } from "../../../core/text.ts";
import { isButton, isImage } from "../../../platform/roles.ts";
import { isOverlay } from "../../../screen/layers.ts";
import { descendantsOf, type Screen } from "../../../screen/screen.ts";
import { type Html, markup } from "../markup.ts";

const MAX_DRAWN = 400;
/** The labels in these regions are for screen readers, such as "Vertical scroll bar, 2 pages". */
const UNDRAWN_CONTENT: UiElement["region"][] = ["keyboard", "status bar", "scroll bar"];
/** The font size and the line height, as shares of the screen's short side and of the font size. */
const FONT_SHARE = { tall: 1 / 25, wide: 1 / 45 };
const LINE_HEIGHT = 1.2;
/** The average width of a character, as a share of the font size. */
const CHAR_WIDTH = 0.56;
/** A label that does not fit its element is drawn smaller, down to this share of the usual font size. */
const MIN_FONT_SHARE = 0.65;

/** The part of the element that lies in `area`, in whole units. */
export function clipTo(area: Rect, { rect }: UiElement): Rect | undefined {
  const part = rect && intersection(rect, area);
  if (!part || !hasArea(part)) return undefined;
  const { round, ceil } = Math;
  return { x: round(part.x), y: round(part.y), width: ceil(part.width), height: ceil(part.height) };
}

export function rectAttributes({ x, y, width, height }: Rect): Html {
  return markup`x="${x}" y="${y}" width="${width}" height="${height}"`;
}

export function chooseFontSize({ width, height }: Rect): number {
  return width > height ? height * FONT_SHARE.wide : width * FONT_SHARE.tall;
}

/** Breaks a text at spaces into at most `maxLines` lines. The last line takes whatever is left. */
function wrapText(text: string, lineChars: number, maxLines: number): string[] {
  const lines: string[] = [];
  for (const word of text.split(" ")) {
    const isJoined = lines.length === maxLines || (lines.length > 0 && lines.at(-1)!.length + word.length < lineChars);
    lines.push(isJoined ? `${lines.pop()} ${word}` : word);
  }
  return lines;
}

function drawText(text: string, rect: Rect, usualSize: number, isCentred: boolean): Html {
  const sizeThatFits = Math.max(
    rect.width / (text.length * CHAR_WIDTH),
    rect.height >= 2 * LINE_HEIGHT * usualSize && text.includes(" ")
      ? Math.sqrt(rect.width * rect.height / (2 * text.length * CHAR_WIDTH * LINE_HEIGHT))
      : 0,
  );
  const size = Math.min(usualSize, rect.height, Math.max(sizeThatFits, usualSize * MIN_FONT_SHARE));
  const lineHeight = size * LINE_HEIGHT;
  const lineChars = rect.width / (size * CHAR_WIDTH);
  const lines = wrapText(text, lineChars, Math.max(1, Math.floor(rect.height / lineHeight)));
  const firstY = (rect.height - lineHeight * (lines.length - 1)) / 2 + size * 0.35;
  const rows = lines.map((line, i) => {
    const x = isCentred ? Math.max(0, (lineChars - line.length) * size * CHAR_WIDTH / 2) : 0;
    return markup`<text x="${Math.round(x)}" y="${Math.round(firstY + i * lineHeight)}">${line}</text>`;
  });
  // A nested <svg> clips the text to its element.
  return markup`<svg class="words" ${rectAttributes(rect)} font-size="${size.toFixed(1)}">${rows}</svg>`;
}

function chooseShape(element: UiElement, screen: Screen): string | undefined {
  if (element.region === "keyboard") return "keyboard";
  if (isOverlay(screen, element)) return "overlay";
  if (element.editable) return "field";
  if (element.actionable && !element.scrollable) return isButton(element) ? "button" : "control";
  return isImage(element) ? "picture" : undefined;
}

/** A container's label usually repeats the texts inside it, so only the innermost text is drawn. */
function chooseText(element: UiElement, screen: Screen): string {
  const text = (element.editable ? fieldOf(element, "value")?.value : undefined) ?? labelOf(element);
  if (!text || descendantsOf(screen, element).some((inner) => inner.visible && labelOf(inner))) return "";
  return oneLine(text.replace(/[\p{Co}\p{Cf}]/gu, ""), 200);
}

/** Returns SVG elements in the coordinates of the page source. */
export function drawScreen(screen: Screen, area: Rect): Html {
  const fontSize = chooseFontSize(area);
  const parts: Html[] = [];
  let skipUntil = -1;
  for (const element of screen.elements) {
    const rect = element.visible && element.node > skipUntil && clipTo(area, element);
    if (!rect) continue;
    if (parts.length >= MAX_DRAWN) break;
    if (UNDRAWN_CONTENT.includes(element.region)) skipUntil = element.lastNode;
    const shape = chooseShape(element, screen);
    const text = shape === "keyboard" ? "Keyboard" : element.node > skipUntil ? chooseText(element, screen) : "";
    const radius = Math.round(fontSize / 3);
    if (shape) parts.push(markup`<rect class="shape-${shape}" ${rectAttributes(rect)} rx="${radius}" fill="none"/>`);
    if (text) parts.push(drawText(text, rect, fontSize, shape !== undefined && shape !== "control"));
  }
  return markup`<rect class="paper" ${rectAttributes(area)} fill="none"/>${parts}`;
}
