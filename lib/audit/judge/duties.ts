// A locator may serve several screens, so one that takes its place must find the same on each.
import type { UiElement } from "../../core/element.ts";
import type { Locator } from "../../core/locator.ts";
import { isSameThing } from "../../locator/diagnose/sure.ts";
import { matchesOn } from "./hits.ts";
import type { NamedScreen } from "./screens.ts";

/** Each screen, with what must be found on it. */
export type Duties = [NamedScreen, UiElement[]][];

/** The first screen on which the locator does not find what it must. */
export async function failedDuty(locator: Locator, duties: Duties): Promise<NamedScreen | undefined> {
  for (const [named, wanted] of duties) {
    const found = await matchesOn(locator, named);
    const isSame = found.length === wanted.length && found.every((each, i) => isSameThing(each, wanted[i]));
    if (!isSame || found.length === 0) return named;
  }
}
