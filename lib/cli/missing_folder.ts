function isMissing(path: string): boolean {
  try {
    Deno.lstatSync(path);
    return false;
  } catch (error) {
    return error instanceof Deno.errors.NotFound;
  }
}

/**
 * Returns the first folder that has to be made on the way to the absolute `path`: for /work/a/b, that is /work/a if
 * only /work exists. A folder that may not be read counts as present.
 */
export function findFirstMissingFolder(path: string): string {
  const parent = path.replace(/[/\\][^/\\]*$/, "");
  return /[/\\]/.test(parent) && isMissing(parent) ? findFirstMissingFolder(parent) : path;
}
