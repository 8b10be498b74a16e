// Sets a slider that a web page builds from plain elements. A script cannot set one, since the page keeps its value.
//
// A slider with the ARIA role gets one arrow key, which shows the size of its step, and then as many more as it needs.
// A slider that ignores keys is clicked at the matching point of its track, and again if the value is a little off.
//
// Example: the value is 20 and 50 is wanted. One Right arrow gives 25, so five more are sent.
import type { UiElement } from "../core/element.ts";
import { asObject } from "../core/json.ts";
import { parseDecimal } from "../platform/device_values.ts";
import { type DriverRequest, sendKeys, WEBDRIVER_KEYS } from "../platform/requests.ts";
import { factsOf, partsOf } from "../screen/control.ts";
import type { View } from "../screen/refs.ts";
import type { Device } from "../session/device.ts";
import type { LocatedElement } from "../session/history/attempt.ts";
import { observe } from "./observe.ts";
import { ActionError, type Effect } from "./results.ts";
import { sendOnce } from "./send.ts";
import { findAgain, type SetValueResult } from "./value.ts";

const MAX_KEYS = 1000;
const MAX_CLICKS = 3;
/** An element this many times as long as it is thick is the slider's track. Any other is only its handle. */
const MIN_TRACK_RATIO = 3;
/** Values closer than this are equal, since steps of 0.1 do not add up exactly. */
const ROUNDING = 1e-6;

interface Scale {
  value?: number;
  min: number;
  max: number;
}

/** Reads the slider's ARIA attributes, or else its hidden input. */
function readScale({ screen }: View, slider: UiElement): Scale {
  const input = partsOf(screen, slider).find(({ tag }) => tag === "input");
  const read = (aria: string, native?: string) => parseDecimal(slider.attrs[`aria-value${aria}`] ?? native ?? "");
  const isUnbounded = slider.attrs.role === "spinbutton";
  return {
    value: read("now", input?.live?.value),
    min: read("min", input?.attrs.min) ?? (isUnbounded ? -Infinity : 0),
    max: read("max", input?.attrs.max) ?? (isUnbounded ? Infinity : 100),
  };
}

/** Sends requests to one slider, and keeps its latest value. */
class Slider {
  /** Undefined once the slider cannot be read, as when a dialog has opened. Nothing more is sent then. */
  value?: number;
  effect?: Effect;
  #view: View;

  constructor(
    readonly device: Device,
    readonly located: LocatedElement,
    readonly scale: Scale,
    readonly wanted: number,
  ) {
    this.value = scale.value;
    this.#view = located.view;
  }

  get isDone(): boolean {
    return this.value === undefined || Math.abs(this.value - this.wanted) < ROUNDING;
  }

  async #send(request: DriverRequest): Promise<void> {
    const { device, located } = this;
    await sendOnce(device, request, { action: "set", located });
    this.effect = await observe(device, this.#view);
    const now = this.effect.diff?.after;
    const slider = now && findAgain(located, now);
    this.value = slider && readScale(now, slider).value;
    this.#view = now ?? this.#view;
  }

  async pressKeys(): Promise<void> {
    const { id, element } = this.located;
    const { up, down, left, right } = WEBDRIVER_KEYS;
    const isUpright = element.attrs.role === "spinbutton" || element.attrs["aria-orientation"] === "vertical";
    const [less, more] = isUpright ? [down, up] : [left, right];
    const start = this.value!;
    const [first, opposite] = this.wanted > start ? [more, less] : [less, more];
    await this.#send(sendKeys(id, first));
    if (this.isDone || this.value === start) return;
    // The count is negative if the key went the wrong way, as it does in a right-to-left page.
    const count = Math.round((this.wanted - this.value!) / (this.value! - start));
    if (count !== 0) {
      await this.#send(sendKeys(id, (count > 0 ? first : opposite).repeat(Math.min(Math.abs(count), MAX_KEYS))));
    }
  }

  async clickTrack(): Promise<void> {
    const { device, located: { view, element, id }, scale: { min, max } } = this;
    const { findOnTrack, clickAt } = view.screen.platform.requests.customControls!;
    let aim = this.wanted;
    for (let clicks = 0; clicks < MAX_CLICKS && !this.isDone; clicks++) {
      // The driver does not check what a pointer action hits, so the page is asked first.
      const { x, y } = asObject(await device.send(findOnTrack(id, (aim - min) / (max - min))));
      if (typeof x !== "number" || typeof y !== "number") {
        if (this.effect) return;
        throw new ActionError({ code: "track_covered", view, element });
      }
      const before = this.value;
      await this.#send(clickAt(id, { x, y }));
      if (this.value === before) return;
      aim += this.wanted - this.value!;
    }
  }
}

function isTrack({ rect, attrs, live }: UiElement): boolean {
  const { width = 0, height = 0 } = rect ?? {};
  const isLong = Math.max(width, height) >= Math.min(width, height) * MIN_TRACK_RATIO;
  return live?.standsfor !== undefined || (attrs.role === "slider" && isLong);
}

export async function moveSlider(device: Device, located: LocatedElement, asked: string): Promise<SetValueResult> {
  const { view, element } = located;
  const scale = readScale(view, element);
  const wanted = parseDecimal(asked);
  const isLocked = !factsOf(view.screen, element).enabled || element.attrs["aria-readonly"] === "true";
  if (isLocked) throw new ActionError({ code: "value_locked", located });
  if (wanted === undefined) throw new ActionError({ code: "bad_value", kind: "number", view, element });
  if (wanted < scale.min || wanted > scale.max) {
    const limits = { min: String(scale.min), max: String(scale.max), step: "any" };
    throw new ActionError({ code: "value_unfit", located, type: "range", ...limits });
  }
  if (scale.value === undefined) throw new ActionError({ code: "slider_unreadable", view, element });
  const slider = new Slider(device, located, scale, wanted);
  const takesKeys = view.screen.platform.requests.customControls!.kindOf(element) === "slider";
  if (takesKeys && !slider.isDone) await slider.pressKeys();
  if (slider.value === scale.value && isTrack(element)) await slider.clickTrack();
  // After a dialog has opened, the last effect is the one to report. Otherwise compare with the screen before any key.
  const effect = slider.effect && !slider.effect.diff ? slider.effect : await observe(device, view, { quietMs: 0 });
  const isRead = slider.value !== undefined;
  return { located, asked, actual: slider.value?.toString(), isAsAsked: isRead ? slider.isDone : undefined, effect };
}
