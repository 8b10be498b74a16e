// Sets a slider that a web page builds from plain elements. A script cannot set one, since the page keeps its value.
//
// A slider with the ARIA role gets one arrow key, which shows the size of its step, and then as many more as it needs.
// A slider that ignores keys is clicked at the matching point of its track, and again if the value is a little off.
//
// Example: the value is 20 and 50 is wanted. One Right arrow gives 25, so five more are sent.
import type { UiElement } from "../core/element.ts";
import { asObject } from "../core/json.ts";
import { parseDecimal } from "../platform/device_values.ts";
import { type DriverRequest, sendKeys, type SliderFacts } from "../platform/requests.ts";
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
/** Values closer than this are equal, since steps of 0.1 do not add up exactly. */
const ROUNDING = 1e-6;

function readSlider({ screen }: View, slider: UiElement): SliderFacts {
  return screen.platform.requests.customControls!.readSlider(slider, partsOf(screen, slider));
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
    readonly facts: SliderFacts,
    readonly wanted: number,
  ) {
    this.value = facts.value;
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
    this.value = slider && readSlider(now, slider).value;
    this.#view = now ?? this.#view;
  }

  async pressKeys({ less, more }: NonNullable<SliderFacts["keys"]>): Promise<void> {
    const { id } = this.located;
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
    const { device, located: { view, element, id }, facts: { min, max } } = this;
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

export async function moveSlider(device: Device, located: LocatedElement, asked: string): Promise<SetValueResult> {
  const { view, element } = located;
  const facts = readSlider(view, element);
  const wanted = parseDecimal(asked);
  const isLocked = !factsOf(view.screen, element).enabled || facts.isReadOnly;
  if (isLocked) throw new ActionError({ code: "value_locked", located });
  if (wanted === undefined) throw new ActionError({ code: "bad_value", kind: "number", view, element });
  if (wanted < facts.min || wanted > facts.max) {
    const limits = { min: String(facts.min), max: String(facts.max), step: "any" };
    throw new ActionError({ code: "value_unfit", located, type: "range", ...limits });
  }
  if (facts.value === undefined || !(facts.keys || facts.isTrack)) {
    throw new ActionError({ code: "slider_unsettable", view, element });
  }
  const slider = new Slider(device, located, facts, wanted);
  if (facts.keys && !slider.isDone) await slider.pressKeys(facts.keys);
  if (facts.isTrack && slider.value === facts.value) await slider.clickTrack();
  // After a dialog has opened, the last effect is the one to report. Otherwise compare with the screen before any key.
  const effect = slider.effect && !slider.effect.diff ? slider.effect : await observe(device, view, { quietMs: 0 });
  const isRead = slider.value !== undefined;
  const isUnmoved = !slider.isDone && slider.value === facts.value;
  return {
    located,
    asked,
    isUnmoved,
    actual: slider.value?.toString(),
    isAsAsked: isRead ? slider.isDone : undefined,
    effect,
  };
}
