import { type Coded, LocatorProblem, UserError } from "../../core/errors.ts";
import type { UiElement } from "../../core/element.ts";
import type { Passwords } from "../../core/passwords.ts";
import { matchLocator } from "../../locator/match/match.ts";
import { noteAlert } from "../../screen/system_alert.ts";
import { PLATFORMS } from "../../platform/mod.ts";
import { parseScreen } from "../../screen/parse.ts";
import type { Screen } from "../../screen/screen.ts";
import type { ScreenFacts } from "../trace/events.ts";
import { type Find, locatorOf } from "../trace/subject.ts";

/** A captured screen. Its secrets are masked only once it has passed through `Secrets.maskCapture`. */
export interface Capture extends ScreenFacts {
  source?: string;
  screenshot?: Uint8Array;
}

export function estimateBytes({ source = "", screenshot }: Capture): number {
  // A string may take two bytes a character.
  return source.length * 2 + (screenshot?.length ?? 0);
}

/** Parses a capture. Returns the screen, or the reason why there is no screen. */
export function parseCapture(capture: Capture = {}, passwords?: Passwords): Screen | Coded {
  const { source, problem = { code: "no_room" }, platform, setup, alert } = capture;
  if (source === undefined) return problem;
  try {
    const screen = parseScreen(source, { platform: PLATFORMS.find(({ id }) => id === platform), setup, passwords });
    if (alert !== undefined) noteAlert(screen, alert);
    return screen;
  } catch (error) {
    if (error instanceof UserError) return error.problem;
    throw error;
  }
}

/**
 * Returns the elements that a find matches on the whole screen. Returns undefined if there is no screen, or if only the
 * driver can evaluate the locator.
 */
export async function matchFind(find: Find, screen?: Screen | Coded): Promise<UiElement[] | undefined> {
  const locator = locatorOf(find);
  if (!locator || !screen || "code" in screen) return undefined;
  return await matchLocator(locator, screen).catch((error) => {
    if (error instanceof LocatorProblem) return undefined;
    throw error;
  });
}

/** True if the find is known to match at least one element on the screen. */
export async function shows(screen: Screen | Coded | undefined, find: Find): Promise<boolean> {
  return Boolean((await matchFind(find, screen))?.length);
}
