import { isAbsolute, relative, resolve, sep } from "node:path";
import { UserError } from "../core/errors.ts";
import { LIMITS } from "../core/limits.ts";
import { parseSavedScreen } from "../screen/parse.ts";
import type { RefBook } from "../screen/refs.ts";
import type { Screen } from "../screen/screen.ts";
import type { Surface } from "./device.ts";
import { fileError, readFile } from "./files.ts";
import { type Origin, SessionError } from "./problems.ts";

/** A screen that no longer changes: from a file, from a test's record, or the built-in sample. */
export interface SavedScreen {
  /** Starts every reply about it, so that it is never taken for the live screen. */
  origin: Origin;
  screen: Screen;
  /** Undefined when none was kept. */
  screenshot?(): Promise<Uint8Array | undefined>;
}

const SOURCE_ENDINGS = [".xml", ".json", ".html", ".uix", ".txt"];
const IMAGE_ENDINGS = [".png", ".jpg", ".jpeg", ".PNG", ".JPG"];

export async function readScreenFile(path: string): Promise<Screen> {
  const bytes = await readFile(path, "page source", LIMITS.sourceBytes);
  try {
    return parseSavedScreen(bytes);
  } catch (error) {
    throw error instanceof UserError
      ? new SessionError({ code: "bad_screen_file", path, cause: error.problem })
      : error;
  }
}

function isWithin(folder: string, path: string): boolean {
  const route = relative(folder, path);
  return route.split(sep)[0] !== ".." && !isAbsolute(route);
}

/** The first of the names that exists in the folder. A link that leads out of the folder is refused. */
async function locate(folder: string, names: string[]): Promise<string | undefined> {
  for (const name of names) {
    const path = resolve(folder, name);
    const outside = new SessionError({ code: "outside_screens", name, folder });
    if (!isWithin(folder, path)) throw outside;
    try {
      if (!isWithin(await Deno.realPath(folder), await Deno.realPath(path))) throw outside;
      if ((await Deno.stat(path)).isFile) return path;
    } catch (error) {
      const failure = error === outside ? outside : fileError(error, "saved screen", path);
      if (failure.problem.code !== "file_missing") throw failure;
    }
  }
  return undefined;
}

async function listFolder(folder: string): Promise<string[]> {
  try {
    const entries = await Array.fromAsync(Deno.readDir(folder));
    return entries.filter(({ name, isDirectory }) => isDirectory || SOURCE_ENDINGS.some((end) => name.endsWith(end)))
      .map(({ name, isDirectory }) => name + (isDirectory ? "/" : "")).sort();
  } catch (error) {
    throw fileError(error, "--screens folder", folder);
  }
}

/** Opens a file under the `--screens` folder; its ending may be left out. */
export async function openSavedScreen(folder: string | undefined, name: string): Promise<SavedScreen> {
  if (!folder) throw new SessionError({ code: "no_screens_folder" });
  const path = await locate(folder, ["", ...SOURCE_ENDINGS].map((ending) => name + ending));
  if (!path) throw new SessionError({ code: "no_saved_screen", name, folder, names: await listFolder(folder) });
  return {
    origin: { kind: "file", name: relative(folder, path) },
    screen: await readScreenFile(path),
    async screenshot() {
      const image = await locate(folder, IMAGE_ENDINGS.map((ending) => path.replace(/\.\w+$/, "") + ending));
      return image === undefined ? undefined : await readFile(image, "screenshot", LIMITS.imageBytes);
    },
  };
}

export function savedSurface(saved: SavedScreen, refs: RefBook): Surface {
  const view = refs.view(saved.screen);
  return {
    read: () => Promise.resolve(view),
    async screenshot() {
      const bytes = await saved.screenshot?.();
      if (bytes) return bytes;
      throw new SessionError({ code: "no_screenshot" });
    },
  };
}
