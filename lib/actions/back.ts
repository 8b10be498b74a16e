import type { UiElement } from "../core/element.ts";
import { asText } from "../core/json.ts";
import { click } from "../platform/requests.ts";
import { findCover } from "../screen/cover.ts";
import type { View } from "../screen/refs.ts";
import type { Device } from "../session/device.ts";
import { findElementId } from "../session/driver_find.ts";
import { ignoreRequestFailure } from "../webdriver/errors.ts";
import { readBeforeAction, requireNoSystemAlert } from "./locate.ts";
import { explainNoEffect, observe } from "./observe.ts";
import { redactDeviceText } from "./redact.ts";
import { ActionError, type ActionResult, type Effect } from "./results.ts";
import { sendOnce } from "./send.ts";

export interface BackResult extends ActionResult {
  view: View;
  isSent: boolean;
  /** The button that was tapped, on a platform such as iOS that has no back key. */
  button?: UiElement;
}

const readText = async (device: Device, path: "url" | "title"): Promise<string> =>
  asText(await device.get(path).catch(ignoreRequestFailure));

/**
 * Adds the page's address and title if the address has changed. An app that keeps no history of its own leaves the site
 * on back, and a diff would show only that all its elements went.
 */
async function addNewPage(device: Device, effect: Effect, urlBefore: string): Promise<Effect> {
  // With no diff the page could not be read. A dialog may be open, and asking for the address would dismiss it.
  const url = effect.diff ? await readText(device, "url") : "";
  if (url === "" || url === urlBefore) return effect;
  const page = {
    code: "page_opened" as const,
    title: redactDeviceText(device, await readText(device, "title")),
    url: redactDeviceText(device, url),
    isOtherSite: URL.parse(url)?.origin !== URL.parse(urlBefore)?.origin,
  };
  const kind = effect.kind === "unchanged" ? "changed" : effect.kind;
  return { ...effect, kind, observations: [page, ...effect.observations] };
}

export async function goBack(device: Device): Promise<BackResult> {
  const view = await readBeforeAction(device);
  const { name, family, requests: { back }, hints } = view.screen.platform;
  if (typeof back === "string") {
    throw new ActionError({ code: "unsupported", platform: name, action: "back", instead: back });
  }
  requireNoSystemAlert(view);
  // We pick the button ourselves. The driver's back command taps the first button of the first navigation bar, even a
  // hidden one, and reports success when there is none.
  const button = typeof back === "function" ? back(view.screen.elements) : undefined;
  const isReachable = button && !findCover(view.screen, button)?.certain;
  if (typeof back === "function" && !isReachable) {
    return { view, isSent: false, effect: { kind: "unchanged", observations: [] }, hint: hints.deadBack };
  }
  const request = typeof back === "function" ? click(await findElementId(device, button!, view.screen)) : back;
  const urlBefore = family === "web" ? await readText(device, "url") : "";
  await sendOnce(device, request, { action: "back" });
  const observed = await observe(device, view);
  const effect = urlBefore ? await addNewPage(device, observed, urlBefore) : observed;
  return { view, isSent: true, button, ...await explainNoEffect(device, effect, hints.deadBack) };
}
