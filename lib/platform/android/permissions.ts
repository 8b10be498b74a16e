// Turns an everyday name such as "storage" into the Android permissions that the app asks for.
import { asText } from "../../core/json.ts";
import { parsePermission } from "../device_values.ts";
import { execute, type PermissionRequests } from "../requests.ts";

const PREFIX = "android.permission.";
/** The driver's lists hold only names of this form, so an app's own permission cannot be looked up or read back. */
const LISTED_BY_DRIVER = /^android\.(\w+\.)?permission\.\w+$/;

/** Which of a group an app needs depends on the version of Android that it targets. */
const GROUPS = new Map([
  ["LOCATION", ["ACCESS_FINE_LOCATION", "ACCESS_COARSE_LOCATION"]],
  ["MICROPHONE", ["RECORD_AUDIO"]],
  ["NOTIFICATIONS", ["POST_NOTIFICATIONS"]],
  ["CONTACTS", ["READ_CONTACTS", "WRITE_CONTACTS"]],
  ["CALENDAR", ["READ_CALENDAR", "WRITE_CALENDAR"]],
  ["PHOTOS", ["READ_MEDIA_IMAGES", "READ_EXTERNAL_STORAGE"]],
  ["STORAGE", [
    "READ_EXTERNAL_STORAGE",
    "WRITE_EXTERNAL_STORAGE",
    "READ_MEDIA_IMAGES",
    "READ_MEDIA_VIDEO",
    "READ_MEDIA_AUDIO",
  ]],
  ["BLUETOOTH", ["BLUETOOTH_CONNECT", "BLUETOOTH_SCAN", "BLUETOOTH_ADVERTISE"]],
  ["PHONE", ["CALL_PHONE", "READ_PHONE_STATE"]],
  ["SMS", ["READ_SMS", "RECEIVE_SMS", "SEND_SMS"]],
]);

const listPermissions = (type: "requested" | "granted") => execute("mobile: getPermissions", { type });
const grant = (permissions: string | string[]) =>
  execute("mobile: changePermissions", { permissions, action: "grant" });

const READ_BACK: PermissionRequests["readBack"] = {
  request: listPermissions("granted"),
  findMissing: (granted, names) =>
    Array.isArray(granted) ? names.filter((name) => !granted.map(asText).includes(name)) : undefined,
};

export function planGrant(value: string): PermissionRequests {
  const name = parsePermission(value);
  const listRequested = listPermissions("requested");
  if (name.toLowerCase() === "all") {
    const chooseNames = (requested = [name]) => requested;
    return { listRequested, chooseNames, grant: () => grant("all"), readBack: READ_BACK };
  }
  if (name.includes(".") && !LISTED_BY_DRIVER.test(name)) return { chooseNames: () => [name], grant };
  const shortNames = GROUPS.get(name.toUpperCase()) ?? [name.toUpperCase()];
  const group = name.includes(".") ? [name] : shortNames.map((each) => PREFIX + each);
  const chooseNames = (requested = group) => group.filter((each) => requested.includes(each));
  return { listRequested, chooseNames, grant, readBack: READ_BACK };
}
