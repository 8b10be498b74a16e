/**
 * Runs `work` while holding an exclusive lock on the file at `path`. Test files that run in parallel share no
 * variables, so they take turns through a file. The system releases the lock if the process dies.
 */
export async function withFileLock(path, work) {
  using file = await Deno.open(path, { create: true, write: true });
  await file.lock(true);
  return await work();
}
