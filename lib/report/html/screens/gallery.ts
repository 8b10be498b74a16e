// Holds each distinct screen of the page once, and keeps the screens within the page's size limit.
//
// A screenshot or a drawing is an SVG group that every figure refers to with <use>, which needs no script. Screens are
// added in the order of their importance. When a budget is spent, a screenshot gives way to a drawing, and a drawing or
// an inspector is left out. `listOmissions` says what that cost.
import { Buffer } from "node:buffer";
import { UserError } from "../../../core/errors.ts";
import { hasArea, type Rect } from "../../../core/geometry.ts";
import type { Syntax } from "../../../core/locator.ts";
import { plural } from "../../../core/text.ts";
import { nameByHash } from "../../../recorder/trace/layout.ts";
import type { Screen } from "../../../screen/screen.ts";
import { embedJson, type Html, markup } from "../markup.ts";
import { drawScreen, rectAttributes } from "./drawing.ts";
import { inspectScreen } from "./inspector.ts";

export interface ScreenImage {
  /** The id of the SVG group. */
  id: string;
  /** The part of the screen that the image shows, in the coordinates of the page source. */
  area: Rect;
  isDrawn: boolean;
  /** False when the screenshot is rotated against the page source, so that no element can be placed on it. */
  isAligned: boolean;
}

/** How many characters of the page each kind of content may take. */
export const BUDGETS = { screenshot: 10_000_000, drawing: 3_000_000, inspector: 3_000_000 };
type Kind = keyof typeof BUDGETS;

/** The screenshots share their budget equally, within these limits on the bytes of one. */
const SCREENSHOT_BYTES = { min: 35_000, max: 250_000 };
/** With less than the most bytes, a screenshot looks better small than heavily compressed. */
const SCREENSHOT_EDGE = { small: 880, large: 1280 };
const BASE64_GROWTH = 4 / 3;

const hashOf = (text: string) => nameByHash(new TextEncoder().encode(text), "");

export class Gallery {
  readonly #images = new Map<string, ScreenImage | undefined>();
  readonly #inspected = new Set<string>();
  readonly #parts: Record<Kind, Html[]> = { screenshot: [], drawing: [], inspector: [] };
  readonly #spent: Record<Kind, number> = { screenshot: 0, drawing: 0, inspector: 0 };
  readonly #leftOut: Record<Kind, Set<string>> = { screenshot: new Set(), drawing: new Set(), inspector: new Set() };

  /** `expected` is how many screenshots may be added. */
  constructor(readonly expected: number, readonly syntax?: Syntax, readonly budgets = BUDGETS) {}

  /** Resolves to undefined for bytes that are not an image, and when the budget is spent. */
  async addScreenshot(bytes: Uint8Array, screen?: Screen): Promise<ScreenImage | undefined> {
    const request = { viewport: screen?.viewport, pixelsPerUnit: screen?.platform.pixelsPerUnit };
    const id = `s${await hashOf(await nameByHash(bytes, JSON.stringify(request)))}`;
    if (this.#images.has(id) || !this.#hasRoom("screenshot", id)) return this.#images.get(id);
    const share = this.budgets.screenshot / BASE64_GROWTH / this.expected;
    const caps = {
      imageBytes: Math.min(Math.max(share, SCREENSHOT_BYTES.min), SCREENSHOT_BYTES.max),
      imageEdge: share < SCREENSHOT_BYTES.max ? SCREENSHOT_EDGE.small : SCREENSHOT_EDGE.large,
    };
    const { preparePicture } = await import("../../../image/picture.ts");
    const picture = await preparePicture(bytes, { ...request, caps }).catch((error) => {
      if (!(error instanceof UserError)) throw error;
    });
    this.#images.set(id, undefined);
    if (!picture) return undefined;
    const { area, mimeType, notices } = picture;
    const source = `data:${mimeType};base64,${Buffer.from(picture.bytes).toString("base64")}`;
    this.#add("screenshot", markup`<image id="${id}" ${rectAttributes(area)} href="${source}"/>`);
    this.#images.set(id, { id, area, isDrawn: false, isAligned: !notices.some(({ code }) => code === "sideways") });
    return this.#images.get(id);
  }

  /** Resolves to undefined for a page source that has no bounds, and when the budget is spent. */
  async addDrawing(screen: Screen): Promise<ScreenImage | undefined> {
    const area = screen.viewport;
    if (!area || !hasArea(area)) return undefined;
    const id = `d${await hashOf(screen.source)}`;
    if (this.#images.has(id) || !this.#hasRoom("drawing", id)) return this.#images.get(id);
    this.#add("drawing", markup`<g id="${id}">${drawScreen(screen, area)}</g>`);
    this.#images.set(id, { id, area, isDrawn: true, isAligned: true });
    return this.#images.get(id);
  }

  /** Resolves to the id of the inspector's data, or to undefined when the budget is spent. */
  async addInspection(screen: Screen, area: Rect): Promise<string | undefined> {
    // The driver's settings decide which locators work, so they are a part of the key.
    const id = `i${await hashOf(JSON.stringify([screen.platform.id, screen.setup, area]) + screen.source)}`;
    if (this.#inspected.has(id)) return id;
    if (!this.#hasRoom("inspector", id)) return undefined;
    this.#add("inspector", embedJson(id, inspectScreen(screen, area, this.syntax)));
    this.#inspected.add(id);
    return id;
  }

  listOmissions(): string[] {
    const { screenshot, drawing, inspector } = this.#leftOut;
    return [
      screenshot.size > 0 && `${plural(screenshot.size, "screenshot")}, for which drawings stand in`,
      drawing.size > 0 && `the drawings of ${plural(drawing.size, "screen")}`,
      inspector.size > 0 && `the inspector for ${plural(inspector.size, "screen")}`,
    ].filter((each) => each !== false);
  }

  render(): Html {
    const { screenshot, drawing, inspector } = this.#parts;
    return markup`<svg class="gallery" width="0" height="0" aria-hidden="true"><defs>${drawing}${screenshot}</defs></svg>
${inspector}`;
  }

  #hasRoom(kind: Kind, id: string): boolean {
    if (this.#spent[kind] < this.budgets[kind]) return true;
    this.#leftOut[kind].add(id);
    return false;
  }

  #add(kind: Kind, part: Html): void {
    this.#parts[kind].push(part);
    this.#spent[kind] += part.length;
  }
}
