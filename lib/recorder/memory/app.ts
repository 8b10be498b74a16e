import { asText, type JsonObject } from "../../core/json.ts";
import type { Session } from "../../session/session.ts";
import { appFolderName } from "../store/layout.ts";

export interface App {
  /** Its folder in the memory, the same for every build. */
  folder: string;
  /** Changes with the build, as far as the capabilities tell. */
  version: string;
}

/** The folder of an app's file differs between machines, and the query of its link is mostly its key. */
function fileNameOf({ app }: JsonObject): string {
  return asText(app).replace(/[?#].*/s, "").split(/[/\\]/).findLast(Boolean)?.replace(/^.*@/, "") ?? "";
}

/** Undefined when the capabilities are unknown, as for a session that began before the recorder. */
export function appOf({ capabilities, platform }: Session): App | undefined {
  if (!platform) return undefined;
  const { appPackage, bundleId, browserName, appVersion } = capabilities;
  const file = fileNameOf(capabilities);
  const withoutBuild = file.replace(/[-_. ]*([\da-f]{7,}|v?\d+)(?![a-z])/gi, "");
  return {
    folder: appFolderName(platform.id, asText(appPackage || bundleId || browserName) || withoutBuild),
    version: [asText(appVersion), file].filter(Boolean).join(" "),
  };
}
