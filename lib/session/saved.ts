import { isAbsolute, join, relative, resolve, sep } from "node:path";
import type { Config } from "../core/config.ts";
import { UserError } from "../core/errors.ts";
import { LIMITS } from "../core/limits.ts";
import { parseSavedScreen } from "../screen/parse.ts";
import type { RefRegistry } from "../screen/refs.ts";
import type { Screen } from "../screen/screen.ts";
import type { Surface } from "./device.ts";
import { fileError, readFile } from "./files.ts";
import { type Origin, SessionError } from "./problems.ts";

/** A screen that no longer changes: from a file, from a test's record, or the built-in sample. */
export interface SavedScreen {
  /** Every reply about the screen starts with its origin, so that nobody mistakes it for the live screen. */
  origin: Origin;
  screen: Screen;
  /** Resolves to undefined if no screenshot was saved. */
  screenshot?(): Promise<Uint8Array | undefined>;
}

/** The subfolder of the record folder that holds saved screens. */
export const SAVED_FOLDER = "saved";

const SOURCE_EXTENSIONS = [".xml", ".json", ".html", ".uix", ".txt"];
const IMAGE_EXTENSIONS = [".png", ".jpg", ".jpeg"];

const withExtensions = (name: string, extensions: string[]) =>
  extensions.flatMap((extension) => [name + extension, name + extension.toUpperCase()]);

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

/** The path of the first of `names` that exists in the folder. A symbolic link out of the folder is refused. */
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
  return SOURCE_EXTENSIONS.some((extension) => name.toLowerCase().endsWith(extension));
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

/** The folders to search, in order: `--screens`, the record folder's saved screens, and the record folder itself. */
function foldersOf({ screens, record }: Config): string[] {
  return [...screens ? [screens] : [], ...record ? [join(record, SAVED_FOLDER), record] : []];
}

async function locateAnywhere(folders: string[], name: string): Promise<{ folder: string; path: string }> {
  const containing = folders.filter((folder) => isWithin(folder, resolve(folder, name)));
  for (const folder of containing.length > 0 ? containing : folders) {
    const path = await locate(folder, [name, ...withExtensions(name, SOURCE_EXTENSIONS)]);
    if (path) return { folder, path };
  }
  const [folder, saved] = folders;
  // The record folder's subfolder for saved screens does not exist until a screen is saved.
  const names = await (saved ? listFolder(folder).catch((): string[] => []) : listFolder(folder));
  if (folders.length > 2) names.push(...await listFolder(saved).catch(() => []));
  throw new SessionError({ code: "no_saved_screen", name, folder, names });
}

/** Opens a file under the `--screens` or `--record` folder. The name's extension may be left out. */
export async function openSavedScreen(config: Config, name: string): Promise<SavedScreen> {
  const folders = foldersOf(config);
  if (folders.length === 0) throw new SessionError({ code: "no_screens_folder" });
  const { folder, path } = await locateAnywhere(folders, name);
  return {
    origin: { kind: "file", name: relative(folder, path) },
    screen: await readScreenFile(path),
    async screenshot() {
      const image = await locate(folder, withExtensions(path.replace(/\.\w+$/, ""), IMAGE_EXTENSIONS));
      return image === undefined ? undefined : await readFile(image, "screenshot", LIMITS.imageBytes);
    },
  };
}

export function savedSurface(saved: SavedScreen, refs: RefRegistry): Surface {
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
