// Recognises the sliders and selects that a page builds from plain elements, and builds the requests that move a slider.
import type { SourceNode, UiElement } from "../../core/element.ts";
import { parseDecimal } from "../device_values.ts";
import { centreOfElement, DOWN, pointer, UP } from "../gestures.ts";
import { type CustomControls, execute, referenceTo, type SliderFacts, WEBDRIVER_KEYS } from "../requests.ts";

/** An element this many times as long as it is thick is a slider's track. */
const MIN_TRACK_RATIO = 3;

export function customControlKind({ tag, attrs, live }: SourceNode): ReturnType<CustomControls["kindOf"]> {
  if (live?.standsfor === "range") return "slider";
  if (live?.standsfor === "select" || live?.picker) return "list";
  const isTyped = tag === "input"
    ? !("readonly" in attrs)
    : /^(select|textarea)$/.test(tag) || "contenteditable" in attrs;
  if (isTyped) return undefined;
  if (attrs.role === "slider" || attrs.role === "spinbutton") return tag === "input" ? undefined : "slider";
  return attrs.role === "combobox" || attrs["aria-haspopup"] === "listbox" ? "list" : undefined;
}

/** Reads the slider's ARIA attributes, or else the hidden input that it is drawn for. */
function readSlider({ tag, attrs, live, rect }: UiElement, parts: UiElement[]): SliderFacts {
  const input = parts.find(({ tag }) => tag === "input");
  const read = (aria: string, native?: string) => parseDecimal(attrs[`aria-value${aria}`] ?? native ?? "");
  const isSpinButton = attrs.role === "spinbutton";
  const { up, down, left, right } = WEBDRIVER_KEYS;
  const isUpright = isSpinButton || attrs["aria-orientation"] === "vertical";
  const { width = 0, height = 0 } = rect ?? {};
  const isLong = Math.max(width, height) >= Math.min(width, height) * MIN_TRACK_RATIO;
  const keys = isUpright ? { less: down, more: up } : { less: left, more: right };
  return {
    value: read("now", input?.live?.value),
    min: read("min", input?.attrs.min) ?? (isSpinButton ? -Infinity : 0),
    max: read("max", input?.attrs.max) ?? (isSpinButton ? Infinity : 100),
    isReadOnly: attrs["aria-readonly"] === "true",
    // The driver refuses to send keys to an element that cannot take the focus.
    keys: !live?.standsfor && ("tabindex" in attrs || tag === "button") ? keys : undefined,
    isTrack: isLong && !isSpinButton,
  };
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
  readSlider,
  findOnTrack: (id, fraction) => execute(FIND_ON_TRACK_SCRIPT, referenceTo(id), fraction),
  clickAt: (id, offset) => pointer("mouse", { ...centreOfElement(id), ...offset }, DOWN, UP),
};
