// Screens that someone asked to keep under a name.
import { SAVED_FOLDER } from "../session/saved.ts";
import { join } from "node:path";
import { type Coded, UserError } from "../core/errors.ts";
import { Passwords } from "../core/passwords.ts";
import type { Screen } from "../screen/screen.ts";
import type { Surface } from "../session/device.ts";
import type { Capture } from "./capture/capture.ts";
import { RecorderError } from "./problems.ts";
import { namesIn, remove, writeError, writeWhole } from "./trace/files.ts";
import { imageEnding } from "./trace/layout.ts";
import { maskCapture } from "./trace/mask_screen.ts";
import { TypedText } from "./trace/typed_text.ts";

export interface Saved {
  name: string;
  /** The path of the page source. */
  path: string;
  /** Why it has no screenshot. */
  problem?: Coded;
  /** If another screen had this name, the name under which that screen is now kept. */
  earlier?: string;
}

const NAME = /^[\p{L}\p{N}]([\p{L}\p{M}\p{N} ._-]{0,78}[\p{L}\p{M}\p{N}])?$/u;
/** Windows takes these for devices, whatever follows a dot. */
const DEVICE = /^(con|prn|aux|nul|com\d|lpt\d)(\.|$)/i;
const ENDINGS = [".xml", ".png", ".jpg"];

export function screenName(given: string): string {
  const name = given.trim().replace(/\.xml$/i, "");
  if (NAME.test(name) && !DEVICE.test(name)) return name;
  throw new RecorderError({ code: "bad_screen_name", name: given });
}

/** A baseline cannot be taken again once the app has changed, so one that has the name is copied aside. */
async function setAside(folder: string, name: string): Promise<string | undefined> {
  const taken = new Set((await namesIn(folder, /./, "isFile")).map((each) => each.toLowerCase()));
  const has = (file: string) => taken.has(file.toLowerCase());
  if (!has(`${name}.xml`)) return undefined;
  let number = 1;
  while (has(`${name}.${number}.xml`)) number++;
  let earlier: string | undefined;
  for (const ending of ENDINGS) {
    const bytes = await Deno.readFile(join(folder, name + ending)).catch((error) => {
      if (!(error instanceof Deno.errors.NotFound)) throw error;
    });
    if (bytes) await writeWhole(join(folder, (earlier = `${name}.${number}`) + ending), bytes);
  }
  return earlier;
}

/** Adds the screenshot to a screen, and masks both as the recorder masks its captures. */
async function captureMasked({ source, platform, setup, passwords }: Screen, surface: Surface): Promise<Capture> {
  const capture: Capture = { source, platform: platform.id, setup };
  try {
    capture.screenshot = await surface.screenshot();
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    capture.problem = error.problem;
  }
  // Masking remembers the codes on the screen. The assistant may still need to read them, so they go into a copy.
  return await maskCapture(capture, new TypedText(passwords?.copy() ?? new Passwords()));
}

/** `name` must come from `screenName`. */
export async function saveScreen(record: string, name: string, screen: Screen, surface: Surface): Promise<Saved> {
  const { source, screenshot, problem } = await captureMasked(screen, surface);
  if (source === undefined) throw new UserError(problem!);
  const folder = join(record, SAVED_FOLDER);
  const path = join(folder, `${name}.xml`);
  try {
    const earlier = await setAside(folder, name);
    await writeWhole(path, source);
    if (earlier) { for (const ending of ENDINGS.slice(1)) await remove(join(folder, name + ending)); }
    if (screenshot) await writeWhole(join(folder, name + imageEnding(screenshot)), screenshot);
    return { name, path, problem, earlier };
  } catch (error) {
    throw writeError(error, record);
  }
}
