// Lists the files of a suite. Dependencies, build output and the files that git ignores are left out.
import { dirname, join, relative, resolve, sep } from "node:path";
import ignore, { type Ignore } from "ignore";
import { decodeText } from "../core/decode.ts";
import { messageOf } from "../core/errors.ts";
import { fileError } from "../session/files.ts";
import type { FileKind } from "../session/problems.ts";
import { isWithin } from "../session/saved.ts";
import { SUITE_LIMITS, SuiteError, type SuiteNotice } from "./problems.ts";

/** Dot-files, and the folders of package managers. */
const DEPENDENCIES = /^(\..*|node_modules|bower_components|vendor|venv|site-packages|__pycache__|Pods)$/;
const BUILD_OUTPUT =
  /^(target|build|dist|out|bin|obj|coverage|test-output|allure-(report|results)|surefire-reports)$|\.(app|framework|xcarchive)$/;
/** Under `src/test/java` and its like, a folder named `build` is a package, and not build output. */
const SOURCE_ROOT = /(^|[\\/])src[\\/].*\b(java|kotlin)[\\/]/;

/** The rules of one `.gitignore` file. They apply to paths relative to `folder`. */
type IgnoreFile = { folder: string; rules: Ignore };

const withSlashes = (path: string) => path.replaceAll(sep, "/");

/** A path as reports and patches show it: relative to the working directory, with forward slashes. */
export const shownPath = (path: string): string => withSlashes(relative(Deno.cwd(), path)) || ".";

/**
 * Resolves `name`, which is relative to `folder` or, as in a report, to the working directory.
 * Throws if the path lies outside the folder, even by way of a symbolic link.
 */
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

/** Returns no rules when the file is absent, or when we may not read it. */
function readIgnoreFile(folder: string, name = ".gitignore"): IgnoreFile[] {
  const path = join(folder, name);
  if (Deno.permissions.querySync({ name: "read", path }).state !== "granted") return [];
  try {
    if (!Deno.lstatSync(path).isFile) return [];
    return [{ folder, rules: ignore({ ignorecase: false }).add(decodeText(Deno.readFileSync(path)).text) }];
  } catch {
    return [];
  }
}

/**
 * Reads the ignore files of the parent folders, up to the top of the repository or to `top`. The outermost is
 * first.
 */
function readParentIgnoreFiles(folder: string, top?: string): IgnoreFile[] {
  const excludeFile = readIgnoreFile(folder, join(".git", "info", "exclude"));
  const parent = dirname(folder);
  if (excludeFile.length > 0 || parent === folder || folder === top) return excludeFile;
  return [...readParentIgnoreFiles(parent, top), ...readIgnoreFile(parent)];
}

/** As in git, the innermost file with a matching rule decides. */
function isIgnored(path: string, isFolder: boolean, files: IgnoreFile[]): boolean {
  const verdicts = files.map(({ folder, rules }) =>
    rules.test(withSlashes(relative(folder, path)) + (isFolder ? "/" : ""))
  );
  return verdicts.findLast(({ ignored, unignored }) => ignored || unignored)?.ignored ?? false;
}

export interface Listing {
  /** Absolute paths, sorted by name within each folder. */
  files: string[];
  notices: SuiteNotice[];
}

/**
 * Lists the files under the given paths. A given path itself is never skipped.
 * `isCode` is false for saved screens, which are often kept in a build folder or ignored by git.
 */
export function listFiles(paths: string[], what: FileKind, isCode: boolean, top?: string): Listing {
  const files = new Set<string>();
  const notices: SuiteNotice[] = [];

  function walk(folder: string, root: string, outer: IgnoreFile[]): void {
    const rules = isCode ? [...outer, ...readIgnoreFile(folder)] : [];
    const entries = [...Deno.readDirSync(folder)].sort((a, b) => a.name < b.name ? -1 : 1);
    // A Python virtual environment may have any name.
    if (folder !== root && entries.some(({ name }) => name === "pyvenv.cfg")) return;
    for (const { name, isDirectory, isFile, isSymlink } of entries) {
      const path = join(folder, name);
      const isBuildOutput = isCode && isDirectory && BUILD_OUTPUT.test(name) && !SOURCE_ROOT.test(path);
      if (DEPENDENCIES.test(name) || isBuildOutput || isIgnored(path, isDirectory, rules)) continue;
      try {
        // Links are never followed. If the target is inside the folder, it is listed under its own path.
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
      else {walk(
          path,
          path,
          isCode ? readParentIgnoreFiles(path, top).filter((file) => !isIgnoredWhole(path, file)) : [],
        );}
    } catch (error) {
      throw error instanceof SuiteError ? error : fileError(error, what, given);
    }
  }
  return { files: [...files], notices };
}

/**
 * True when the file's rules ignore the whole folder. They are then set aside, since the user asked for that
 * folder.
 */
function isIgnoredWhole(folder: string, file: IgnoreFile): boolean {
  return folder !== file.folder && isIgnored(folder, true, [file]);
}
