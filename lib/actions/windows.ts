// Notices that a browser opened or closed a tab or window, and switches between them.
import { asText } from "../core/json.ts";
import { redactUrls } from "../core/redact.ts";
import type { View } from "../screen/refs.ts";
import type { Device } from "../session/device.ts";
import { SessionError } from "../session/problems.ts";
import { ignoreRequestFailure } from "../webdriver/errors.ts";
import { ActionError, type Effect, type WindowSummary } from "./results.ts";

export interface WindowSwitchResult {
  window: WindowSummary;
  effect: Effect;
  view: View;
}

/** Call this before an action that may open a window. It lists the windows only once in a session. */
export async function rememberWindows({ session, platform, windows }: Device): Promise<void> {
  if (platform.requests.frames && !session.windows) await windows.list().catch(() => session.windows = []);
}

/**
 * Adds a window that opened or closed to the effect. A failed listing is not thrown, because the caller must learn that
 * the action was sent.
 */
export async function addWindowChanges(device: Device, effect: Effect): Promise<Effect> {
  if (effect.observations.some((each) => each.code === "unreadable" && each.cause.code === "window_closed")) {
    const wasOurs = device.session.ourWindow !== undefined;
    device.session.ourWindow = undefined;
    device.refs.forget();
    return { kind: "changed", observations: [{ code: "window_closed", wasOurs }] };
  }
  const { session: { windows: known }, platform: { quirks } } = device;
  const root = effect.diff?.after.screen.all[0];
  if (!known?.length || !root || !quirks.mayHaveOpenedWindow?.(root)) return effect;
  const open = await device.windows.list().catch(() => known);
  if (open.every((handle) => known.includes(handle))) return effect;
  const observations = [...effect.observations, { code: "window_opened" as const, number: open.length }];
  return { ...effect, kind: effect.kind === "unchanged" ? "changed" : effect.kind, observations };
}

async function visitWindow(device: Device, handles: string[], handle: string): Promise<WindowSummary> {
  await device.windows.goTo(handle);
  const number = handles.indexOf(handle) + 1;
  // Asking for the title or the URL would dismiss an open dialog.
  if (await device.alertText() !== undefined) return { number, title: "", url: "" };
  const read = async (path: string) =>
    device.passwords.mask(asText(await device.get(path).catch(ignoreRequestFailure)));
  return { number, title: await read("title"), url: redactUrls(await read("url")) };
}

/**
 * The handle of the window with this number, handle, or part of its title or URL. Without `wanted`, it is the only
 * other window.
 */
async function chooseWindow(device: Device, handles: string[], current?: string, wanted?: string): Promise<string> {
  const others = handles.filter((handle) => handle !== current);
  const plain = wanted === undefined
    ? (others.length === 1 ? others[0] : undefined)
    : handles.find((handle, i) => wanted === handle || wanted === String(i + 1));
  if (plain !== undefined) return plain;
  if (wanted === undefined && others.length === 0) throw new ActionError({ code: "one_window" });
  const windows: WindowSummary[] = [];
  for (const handle of handles) windows.push(await visitWindow(device, handles, handle));
  // A number always means a window's number: "8" must not match the port in a URL.
  const words = wanted === undefined || /^\d+$/.test(wanted) ? undefined : wanted.toLowerCase();
  const named = [
    windows.filter(({ title }) => title.toLowerCase() === words),
    windows.filter(({ title, url }) => words && `${title}\n${url}`.toLowerCase().includes(words)),
  ].find(({ length }) => length === 1);
  if (named) return handles[named[0].number - 1];
  throw new ActionError({ code: "unknown_window", wanted, windows, current: handles.indexOf(current ?? "") + 1 });
}

/** A borrowed session keeps its own window: each later call switches to the chosen window and back again. */
export async function switchWindow(device: Device, wanted?: string): Promise<WindowSwitchResult> {
  const { session, windows } = device;
  await device.currentContext();
  if (!device.platform.requests.frames) throw new ActionError({ code: "no_windows", platform: device.platform.name });
  const dialog = await device.alertText();
  if (dialog !== undefined) throw new SessionError({ code: "dialog_open", text: dialog });
  const handles = await windows.list();
  const own = await windows.own();
  const current = session.ourWindow ?? own;
  const handle = await chooseWindow(device, handles, current, wanted?.trim() || undefined);
  const window = await visitWindow(device, handles, handle);
  const isBorrowed = session.access !== "owned" && own !== undefined && handle !== own;
  session.ourWindow = isBorrowed ? handle : undefined;
  if (!isBorrowed) windows.stay();
  const effect: Effect = { kind: handle === current ? "unchanged" : "changed", observations: [] };
  if (handle !== current) device.refs.forget();
  return { window, effect, view: await device.read() };
}
