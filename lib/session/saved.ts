import { isAbsolute, relative, resolve, sep } from "node:path";
import { UserError } from "../core/errors.ts";
import { LIMITS } from "../core/limits.ts";
import { escapeUnseen, firstOf, quoteShort } from "../core/text.ts";
import { parseSavedScreen } from "../screen/parse.ts";
import type { Screen } from "../screen/screen.ts";
import { fileError, MissingFile, readFile } from "./files.ts";
import type { FrozenScreen } from "./surface.ts";

const SOURCE_ENDINGS = [".xml", ".json", ".html", ".uix", ".txt"];
const IMAGE_ENDINGS = [".png", ".jpg", ".jpeg", ".PNG", ".JPG"];

export async function readScreenFile(path: string): Promise<Screen> {
  const bytes = await readFile(path, "page source", LIMITS.sourceBytes);
  try {
    return parseSavedScreen(bytes);
  } catch (error) {
    throw error instanceof UserError
      ? new UserError(`Cannot read ${escapeUnseen(path)}. ${error.message}`, error.next)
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
    const outside = new UserError(`${quoteShort(name)} is outside the --screens folder`, `name a file under ${folder}`);
    if (!isWithin(folder, path)) throw outside;
    try {
      if (!isWithin(await Deno.realPath(folder), await Deno.realPath(path))) throw outside;
      if ((await Deno.stat(path)).isFile) return path;
    } catch (error) {
      const failure = error === outside ? outside : fileError(error, "saved screen", path, "");
      if (!(failure instanceof MissingFile)) throw failure;
    }
  }
  return undefined;
}

async function listFolder(folder: string): Promise<string> {
  try {
    const entries = await Array.fromAsync(Deno.readDir(folder));
    const names = entries.filter(({ name, isDirectory }) =>
      isDirectory || SOURCE_ENDINGS.some((end) => name.endsWith(end))
    )
      .map(({ name, isDirectory }) => escapeUnseen(name) + (isDirectory ? "/" : "")).sort();
    return names.length > 0 ? `choose one of: ${firstOf(names, 30).join(", ")}` : "save a page source there first";
  } catch (error) {
    throw fileError(error, "--screens folder", folder, "create it, or correct the flag");
  }
}

/** Opens a file under the `--screens` folder; its ending may be left out. */
export async function openSavedScreen(folder: string | undefined, name: string): Promise<FrozenScreen> {
  if (!folder) {
    throw new UserError(
      "No folder of saved screens is configured",
      "start the server with --screens FOLDER (MCP_APPIUM_SCREENS)",
    );
  }
  const path = await locate(folder, ["", ...SOURCE_ENDINGS].map((ending) => name + ending));
  if (!path) throw new UserError(`There is no saved screen ${quoteShort(name)} in ${folder}`, await listFolder(folder));
  return {
    label: `Saved screen ${quoteShort(relative(folder, path))}, not live.`,
    screen: await readScreenFile(path),
    async screenshot() {
      const image = await locate(folder, IMAGE_ENDINGS.map((ending) => path.replace(/\.\w+$/, "") + ending));
      return image === undefined ? undefined : await readFile(image, "screenshot", LIMITS.imageBytes);
    },
  };
}
