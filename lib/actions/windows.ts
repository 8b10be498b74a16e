// A browser's tabs and windows: noticing a new one, and going to it.
import { asText } from "../core/json.ts";
import { redactUrls } from "../core/redact.ts";
import type { View } from "../screen/refs.ts";
import type { Device } from "../session/device.ts";
import { SessionError } from "../session/problems.ts";
import { orNothing } from "../webdriver/errors.ts";
import { ActionError, type Effect, type WindowSummary } from "./results.ts";

export interface SwitchedWindow {
  window: WindowSummary;
  effect: Effect;
  view: View;
}

/** Call it before an action that may open a window. It asks once in a session. */
export async function noteWindows({ session, platform, windows }: Device): Promise<void> {
  if (platform.requests.frames && !session.windows) await windows.list().catch(() => session.windows = []);
}

/** Adds a window that has opened or closed. The action has happened, and no failure may hide that. */
export async function withWindows(device: Device, effect: Effect): Promise<Effect> {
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

async function visit(device: Device, handles: string[], handle: string): Promise<WindowSummary> {
  await device.windows.goTo(handle);
  const number = handles.indexOf(handle) + 1;
  // Asking for either would dismiss a dialog.
  if (await device.alertText() !== undefined) return { number, title: "", url: "" };
  const read = async (path: string) => device.passwords.mask(asText(await device.get(path).catch(orNothing)));
  return { number, title: await read("title"), url: redactUrls(await read("url")) };
}

/** By number or handle, or by a part of its title or address. With no name, the only other one. */
async function choose(device: Device, handles: string[], current?: string, wanted?: string): Promise<string> {
  const others = handles.filter((handle) => handle !== current);
  const plain = wanted === undefined
    ? (others.length === 1 ? others[0] : undefined)
    : handles.find((handle, i) => wanted === handle || wanted === String(i + 1));
  if (plain !== undefined) return plain;
  if (wanted === undefined && others.length === 0) throw new ActionError({ code: "one_window" });
  const windows: WindowSummary[] = [];
  for (const handle of handles) windows.push(await visit(device, handles, handle));
  // A number that is too high must not pass for a part of an address.
  const words = wanted === undefined || /^\d+$/.test(wanted) ? undefined : wanted.toLowerCase();
  const named = [
    windows.filter(({ title }) => title.toLowerCase() === words),
    windows.filter(({ title, url }) => words && `${title}\n${url}`.toLowerCase().includes(words)),
  ].find(({ length }) => length === 1);
  if (named) return handles[named[0].number - 1];
  throw new ActionError({ code: "unknown_window", wanted, windows, current: handles.indexOf(current ?? "") + 1 });
}

/** On a borrowed session the choice is ours alone: it is applied around each call, and undone. */
export async function switchWindow(device: Device, wanted?: string): Promise<SwitchedWindow> {
  const { session, windows } = device;
  await device.currentContext();
  if (!device.platform.requests.frames) throw new ActionError({ code: "no_windows", platform: device.platform.name });
  const dialog = await device.alertText();
  if (dialog !== undefined) throw new SessionError({ code: "dialog_open", text: dialog });
  const [handles, own] = [await windows.list(), await windows.own()];
  const current = session.ourWindow ?? own;
  const handle = await choose(device, handles, current, wanted?.trim() || undefined);
  const window = await visit(device, handles, handle);
  const isBorrowed = session.access !== "owned" && own !== undefined && handle !== own;
  session.ourWindow = isBorrowed ? handle : undefined;
  if (!isBorrowed) windows.stay();
  const effect: Effect = { kind: handle === current ? "unchanged" : "changed", observations: [] };
  if (handle !== current) device.refs.forget();
  return { window, effect, view: await device.read() };
}
