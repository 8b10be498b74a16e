// The files under a folder that are the team's own: no dependencies, no build output, and nothing that git ignores.
import { dirname, join, relative, resolve, sep } from "node:path";
import ignore, { type Ignore } from "ignore";
import { decodeText } from "../core/decode.ts";
import { messageOf } from "../core/errors.ts";
import { fileError } from "../session/files.ts";
import type { FileKind } from "../session/problems.ts";
import { isWithin } from "../session/saved.ts";
import { SUITE_LIMITS, SuiteError, type SuiteNotice } from "./problems.ts";

const DEPENDENCIES = /^(\..*|node_modules|bower_components|vendor|venv|site-packages|__pycache__|Pods)$/;
const OUTPUT =
  /^(target|build|dist|out|bin|obj|coverage|test-output|allure-(report|results)|surefire-reports)$|\.(app|framework|xcarchive)$/;
/** Below these, a folder named `build` is a package of the team's own. */
const SOURCE_ROOT = /(^|[\\/])src[\\/].*\b(java|kotlin)[\\/]/;

/** The rules of one `.gitignore`, which speak of paths below its folder. */
type IgnoreFile = { folder: string; rules: Ignore };

const withSlashes = (path: string) => path.replaceAll(sep, "/");

/** Relative to the working directory, as reports and patches name files. */
export const shownPath = (path: string): string => withSlashes(relative(Deno.cwd(), path)) || ".";

/** `name` is relative to the folder, or to the working directory as reports give it. No link leads out of the folder. */
export function pathInside(folder: string, name: string): string {
  const outside = new SuiteError({ code: "outside_tests", path: name, folder });
  let failure: Error = outside;
  for (const path of [resolve(folder, name), resolve(name)].filter((each) => isWithin(folder, each))) {
    try {
      if (isWithin(Deno.realPathSync(folder), Deno.realPathSync(path))) return path;
    } catch (error) {
      failure = fileError(error, "test code", name);
      continue;
    }
    throw outside;
  }
  throw failure;
}

/** A file that is absent, or that we may not read, ignores nothing. */
function ignoreFile(folder: string, name = ".gitignore"): IgnoreFile[] {
  const path = join(folder, name);
  if (Deno.permissions.querySync({ name: "read", path }).state !== "granted") return [];
  try {
    if (!Deno.lstatSync(path).isFile) return [];
    return [{ folder, rules: ignore({ ignorecase: false }).add(decodeText(Deno.readFileSync(path)).text) }];
  } catch {
    return [];
  }
}

/** The ignore files of the folders above, as far as the top of the repository. */
function ignoreFilesAbove(folder: string, top?: string): IgnoreFile[] {
  const own = ignoreFile(folder, join(".git", "info", "exclude"));
  const above = dirname(folder);
  return own.length > 0 || above === folder || folder === top
    ? own
    : [...ignoreFilesAbove(above, top), ...ignoreFile(above)];
}

function isIgnored(path: string, isFolder: boolean, files: IgnoreFile[]): boolean {
  const verdicts = files.map(({ folder, rules }) =>
    rules.test(withSlashes(relative(folder, path)) + (isFolder ? "/" : ""))
  );
  return verdicts.findLast(({ ignored, unignored }) => ignored || unignored)?.ignored ?? false;
}

export interface Listing {
  /** Absolute, and in order. */
  files: string[];
  notices: SuiteNotice[];
}

/** A path that is named is read, whatever would be skipped inside a folder. `isCode` is false for saved screens. */
export function listFiles(paths: string[], what: FileKind, isCode: boolean, top?: string): Listing {
  const files = new Set<string>();
  const notices: SuiteNotice[] = [];

  function walk(folder: string, root: string, outer: IgnoreFile[]): void {
    const rules = isCode ? [...outer, ...ignoreFile(folder)] : [];
    const entries = [...Deno.readDirSync(folder)].sort((a, b) => a.name < b.name ? -1 : 1);
    if (folder !== root && entries.some(({ name }) => name === "pyvenv.cfg")) return;
    for (const { name, isDirectory, isFile, isSymlink } of entries) {
      const path = join(folder, name);
      const isBuilt = isCode && isDirectory && OUTPUT.test(name) && !SOURCE_ROOT.test(path);
      if (DEPENDENCIES.test(name) || isBuilt || isIgnored(path, isDirectory, rules)) continue;
      try {
        // What a link leads to inside the folder is read under its own name.
        if (isSymlink && !isWithin(root, resolve(folder, Deno.readLinkSync(path)))) {
          notices.push({ code: "link_out", path: shownPath(path) });
        } else if (isDirectory) walk(path, root, rules);
        else if (isFile) files.add(path);
      } catch (error) {
        if (error instanceof SuiteError) throw error;
        notices.push({ code: "unreadable", path: shownPath(path), detail: messageOf(error) });
      }
      if (files.size > SUITE_LIMITS.files) {
        throw new SuiteError({ code: "too_many_files", path: shownPath(root), limit: SUITE_LIMITS.files });
      }
    }
  }

  for (const given of paths) {
    const path = resolve(given);
    try {
      if (!Deno.statSync(path).isDirectory) files.add(path);
      else walk(path, path, isCode ? ignoreFilesAbove(path, top).filter((file) => !isIgnoredWhole(path, file)) : []);
    } catch (error) {
      throw error instanceof SuiteError ? error : fileError(error, what, given);
    }
  }
  return { files: [...files], notices };
}

/** A folder that is named is read, though a rule above it would ignore all of it. */
function isIgnoredWhole(folder: string, file: IgnoreFile): boolean {
  return folder !== file.folder && isIgnored(folder, true, [file]);
}
