// Screens that someone asked to keep under a name.
import { SAVED_FOLDER } from "../session/saved.ts";
import { join } from "node:path";
import { type Coded, UserError } from "../core/errors.ts";
import { rawSource } from "../screen/raw.ts";
import type { Screen } from "../screen/screen.ts";
import type { Surface } from "../session/device.ts";
import { RecorderError } from "./problems.ts";
import { namesIn, remove, writeError, writeWhole } from "./trace/files.ts";
import { imageEnding } from "./trace/layout.ts";

export interface Saved {
  name: string;
  /** Of the source. */
  path: string;
  /** Why it has no screenshot. */
  problem?: Coded;
  /** The name now held by the screen that had this one. */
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

/** `name` is one that `screenName` gave. */
export async function saveScreen(record: string, name: string, screen: Screen, surface: Surface): Promise<Saved> {
  let problem: Coded | undefined;
  const screenshot = await surface.screenshot().catch((error) => {
    if (!(error instanceof UserError)) throw error;
    problem = error.problem;
  });
  const folder = join(record, SAVED_FOLDER);
  const path = join(folder, `${name}.xml`);
  try {
    const earlier = await setAside(folder, name);
    await writeWhole(path, rawSource(screen));
    if (earlier) { for (const ending of ENDINGS.slice(1)) await remove(join(folder, name + ending)); }
    if (screenshot) await writeWhole(join(folder, name + imageEnding(screenshot)), screenshot);
    return { name, path, problem, earlier };
  } catch (error) {
    throw writeError(error, record);
  }
}
