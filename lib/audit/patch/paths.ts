// Chooses the folder in which the patch must be applied, and the path of each file from that folder.
//
// `git apply` refuses a path that holds `..` or goes through a symbolic link. So the paths start at the nearest folder
// that holds both the working directory and every changed file. After `audit ../tests`, that folder is `..`, and a
// file is named `tests/login.py`.
import { dirname, isAbsolute, relative, resolve, sep } from "node:path";

export interface PatchPaths {
  /** Relative to the working directory. It is `.` unless a changed file lies outside the working directory. */
  folder: string;
  /** In the order given, with forward slashes. */
  paths: string[];
}

function followLinks(path: string): string {
  try {
    return Deno.realPathSync(path);
  } catch {
    // The sandbox may allow a file to be read, and not the working directory above it.
    return resolve(path);
  }
}

function isOutside(path: string, folder: string): boolean {
  const fromFolder = relative(folder, path);
  return isAbsolute(fromFolder) || fromFolder.split(sep)[0] === "..";
}

/** `files` are relative to the working directory. */
export function choosePatchPaths(files: string[]): PatchPaths {
  const realFiles = files.map(followLinks);
  const workingDirectory = followLinks(".");
  let folder = workingDirectory;
  // On Windows, the files may be on another drive.
  if (realFiles.some((file) => isAbsolute(relative(folder, file)))) folder = dirname(realFiles[0]);
  while (folder !== dirname(folder) && realFiles.some((file) => isOutside(file, folder))) folder = dirname(folder);
  const show = (from: string, to: string) => relative(from, to).replaceAll(sep, "/");
  return { folder: show(workingDirectory, folder) || ".", paths: realFiles.map((file) => show(folder, file)) };
}
