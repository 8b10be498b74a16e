import { isAbsolute, join, relative, resolve, sep } from "node:path";
import type { Config } from "../core/config.ts";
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

/** Under the record folder. */
export const SAVED_FOLDER = "saved";

const SOURCE_ENDINGS = [".xml", ".json", ".html", ".uix", ".txt"];
const IMAGE_ENDINGS = [".png", ".jpg", ".jpeg"];

const withEndings = (name: string, endings: string[]) =>
  endings.flatMap((ending) => [name + ending, name + ending.toUpperCase()]);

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

export function isWithin(folder: string, path: string): boolean {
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

export function isSourceName(name: string): boolean {
  return SOURCE_ENDINGS.some((ending) => name.toLowerCase().endsWith(ending));
}

async function listFolder(folder: string): Promise<string[]> {
  try {
    const entries = await Array.fromAsync(Deno.readDir(folder));
    return entries.filter(({ name, isDirectory }) => isDirectory || isSourceName(name))
      .map(({ name, isDirectory }) => name + (isDirectory ? "/" : "")).sort();
  } catch (error) {
    throw fileError(error, "--screens folder", folder);
  }
}

/** Where a name is sought: under `--screens`, among the record folder's saved screens, and in its runs. */
function foldersOf({ screens, record }: Config): string[] {
  return [...screens ? [screens] : [], ...record ? [join(record, SAVED_FOLDER), record] : []];
}

async function locateAnywhere(folders: string[], name: string): Promise<{ folder: string; path: string }> {
  const holding = folders.filter((folder) => isWithin(folder, resolve(folder, name)));
  for (const folder of holding.length > 0 ? holding : folders) {
    const path = await locate(folder, [name, ...withEndings(name, SOURCE_ENDINGS)]);
    if (path) return { folder, path };
  }
  const [folder, saved] = folders;
  // The record folder has no saved screens until the first is saved.
  const names = await (saved ? listFolder(folder).catch((): string[] => []) : listFolder(folder));
  if (folders.length > 2) names.push(...await listFolder(saved).catch(() => []));
  throw new SessionError({ code: "no_saved_screen", name, folder, names });
}

/** Opens a file under the `--screens` or `--record` folder; its ending may be left out. */
export async function openSavedScreen(config: Config, name: string): Promise<SavedScreen> {
  const folders = foldersOf(config);
  if (folders.length === 0) throw new SessionError({ code: "no_screens_folder" });
  const { folder, path } = await locateAnywhere(folders, name);
  return {
    origin: { kind: "file", name: relative(folder, path) },
    screen: await readScreenFile(path),
    async screenshot() {
      const image = await locate(folder, withEndings(path.replace(/\.\w+$/, ""), IMAGE_ENDINGS));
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
