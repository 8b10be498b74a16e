// Recognises the sliders and selects that a page builds from plain elements, and builds the requests that move a slider.
import type { SourceNode } from "../../core/element.ts";
import { centreOfElement, DOWN, pointer, UP } from "../gestures.ts";
import { type CustomControls, execute, referenceTo } from "../requests.ts";

export function customControlKind({ tag, attrs, live }: SourceNode): ReturnType<CustomControls["kindOf"]> {
  if (live?.standsfor === "range") return "track";
  if (live?.standsfor === "select" || live?.picker) return "list";
  const isTyped = tag === "input"
    ? !("readonly" in attrs)
    : /^(select|textarea)$/.test(tag) || "contenteditable" in attrs;
  if (isTyped) return undefined;
  if (attrs.role === "slider" || attrs.role === "spinbutton") return tag === "input" ? undefined : "slider";
  return attrs.role === "combobox" || attrs["aria-haspopup"] === "listbox" ? "list" : undefined;
}

/** The lowest value is at the start of the line, or at the bottom of an upright track. */
const FIND_ON_TRACK_SCRIPT = `
const [track, fraction] = arguments;
const box = track.getBoundingClientRect();
const isUpright = box.height > box.width;
const length = isUpright ? box.height : box.width;
const sign = isUpright || getComputedStyle(track).direction === "rtl" ? -1 : 1;
const along = sign * Math.trunc(Math.max(1 - length / 2, Math.min(length / 2 - 1, (fraction - 0.5) * length)));
const offset = isUpright ? { x: 0, y: along } : { x: along, y: 0 };
const top = track.getRootNode().elementFromPoint(box.x + box.width / 2 + offset.x, box.y + box.height / 2 + offset.y);
return track.contains(top) ? offset : null;
`;

export const CUSTOM_CONTROLS: CustomControls = {
  kindOf: customControlKind,
  findOnTrack: (id, fraction) => execute(FIND_ON_TRACK_SCRIPT, referenceTo(id), fraction),
  clickAt: (id, offset) => pointer("mouse", { ...centreOfElement(id), ...offset }, DOWN, UP),
};
