// Changes one of the driver's settings, and reads it back.
import { asObject, type JsonObject } from "../core/json.ts";
import { findNameLoosely } from "../core/text.ts";
import { parseSetting } from "../platform/device_values.ts";
import { post } from "../platform/requests.ts";
import type { Device } from "../session/device.ts";
import type { Attempt } from "../session/history/attempt.ts";
import { ignoreRequestFailure } from "../webdriver/errors.ts";
import { observe } from "./observe.ts";
import { redactDeviceText } from "./redact.ts";
import { ActionError, type Observation } from "./results.ts";
import { sendOnce } from "./send.ts";
import { readIfPossible, type UncomparedResult, waitUntilReadable } from "./unreadable.ts";

const SETTINGS_PATH = "appium/settings";

async function readSettings(device: Device): Promise<JsonObject> {
  return asObject(await device.get(SETTINGS_PATH).catch(ignoreRequestFailure));
}

/** `assignment` is `name=value`. Settings belong to the session, so a test's session is never changed. */
export async function setSetting(
  device: Device,
  assignment?: string,
): Promise<UncomparedResult & { attempt: Attempt; mayNotShow: true }> {
  const { session } = device;
  if (session.access !== "owned") throw new ActionError({ code: "session_not_ours", action: "set_setting" });
  if (assignment === undefined) throw new ActionError({ code: "value_needed", action: "set_setting" });
  const asked = parseSetting(assignment);
  const before = await readIfPossible(device);
  // A driver stores any name without complaint, so a name in the wrong case would have no effect.
  const knownNames = [...Object.keys(await readSettings(device)), ...device.platform.quirks.treeSettings ?? []];
  const knownName = findNameLoosely(asked.name, knownNames);
  const name = knownName ?? asked.name;
  const show = (value: unknown) => redactDeviceText(device, `${name}=${JSON.stringify(value)}`);
  const attempt: Attempt = { action: "device", name: "set_setting", value: show(asked.value) };
  await sendOnce(device, post(SETTINGS_PATH, { settings: { [name]: asked.value } }), attempt);

  // A failed read is not thrown, because the caller must learn that the action was sent.
  const reported = await readSettings(device).catch(() => ({}));
  // Later reads resolve locators by the session's settings, so those are updated before the next read.
  const settings: JsonObject = { ...session.setup.settings, [name]: asked.value, ...reported };
  session.setup = { ...session.setup, settings };
  const result = before ? { effect: await observe(device, before) } : await waitUntilReadable(device);
  const notes: Observation[] = [];
  if (!knownName) notes.push({ code: "setting_unlisted" });
  if (show(settings[name]) !== show(asked.value)) notes.push({ code: "setting_differs", actual: show(settings[name]) });
  result.effect.observations.unshift(...notes);
  return { ...result, attempt, mayNotShow: true };
}
