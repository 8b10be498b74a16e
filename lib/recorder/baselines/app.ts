// Decides which app a session tests, and which apps share their baselines.
import { asText, type JsonObject } from "../../core/json.ts";
import { redactUrlPaths } from "../../core/redact.ts";
import type { Session } from "../../session/session.ts";
import { appFolderName } from "../trace/layout.ts";
import { type Find, placeKey, type StepBefore, stepKey } from "../trace/subject.ts";

/** The endings that teams add to an app's id for its build flavours, as in `com.shop.staging.debug`. */
const FLAVOUR =
  /(?:[.-](?:debug|dev|develop|development|stage|staging|qa|test|uat|alpha|beta|internal|nightly|preview|release|prod|production|mock|free|paid))+$/i;

/** The app file's name. Its folder differs between machines, and the query of its link often holds an access key. */
function readFileName({ app }: JsonObject): string {
  return redactUrlPaths(asText(app)).replace(/[?#].*/s, "").split(/[/\\]/).findLast(Boolean)?.replace(/^.*@/, "") ?? "";
}

/**
 * The name of the folder for the app's baselines, which is the same for every build of the app. Returns undefined when
 * the capabilities are unknown, as for a session that began before the recorder.
 */
export function chooseAppFolder({ capabilities, platform }: Session): string | undefined {
  if (!platform) return undefined;
  const { appPackage, bundleId, browserName } = capabilities;
  const fileWithoutBuild = readFileName(capabilities).replace(/[-_. ]*([\da-f]{7,}|v?\d+)(?![a-z])/gi, "");
  return appFolderName(platform.id, asText(appPackage || bundleId || browserName) || fileWithoutBuild);
}

/** True when two folders hold the baselines of one app, or of two flavours of one app. */
export function isSameApp(folder: string, other: string): boolean {
  const [a, b] = [folder, other].map((name) => name.replace(/(\.(apks?|aab|ipa|app|zip))*-[\da-f]{8}$/, ""));
  // Two equal names with different checksums are different apps, whose names lost the characters that tell them apart.
  return folder === other || (a !== b && a.replace(FLAVOUR, "") === b.replace(FLAVOUR, ""));
}

function removeFlavours(key: string): string {
  if (!key.includes(":id/")) return key;
  return key.replace(/(?<![\w.])[\w.]+(?=:id\/)/g, (appPackage) => appPackage.replace(FLAVOUR, ""));
}

/** Like `placeKey`, but equal for `com.shop:id/pay` and `com.shop.debug:id/pay`. */
export function sharedPlaceKey(find: Find, after?: StepBefore): string {
  return removeFlavours(placeKey(find, after));
}

/** Like `stepKey`, but equal across an app's flavours. */
export function sharedStepKey(step?: StepBefore): string {
  return removeFlavours(stepKey(step));
}

/** Rewrites an Android page source of one flavour as another flavour would give it. */
export function changePackage(source: string, from: string, to: string): string {
  return source.replaceAll(`"${from}:id/`, () => `"${to}:id/`).replaceAll(`package="${from}"`, () => `package="${to}"`);
}
