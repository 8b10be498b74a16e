// Builds the release bundle for the tests, outside the checkout.
import { existsSync } from "node:fs";
import { join } from "node:path";
import { bundle } from "../../.scripts/bundle.ts";
import { bundleFiles } from "../../.scripts/release.ts";
import { RUN_FOLDER_VARIABLE, tempFolder } from "./folder.ts";
import { withFileLock } from "./lock.ts";

/** Returns the folder that tests/run.ts shares between test files, or else one that lasts as long as this test file. */
function chooseFolder() {
  const shared = Deno.env.get(RUN_FOLDER_VARIABLE);
  if (shared) return shared;
  const folder = tempFolder();
  addEventListener("unload", folder[Symbol.dispose]);
  return folder.path;
}

async function buildUnlessBuilt(folder) {
  const marker = join(folder, "bundle.done");
  await withFileLock(join(folder, "bundle.lock"), async () => {
    if (existsSync(marker)) return;
    await bundle(folder);
    await Deno.writeTextFile(marker, "");
  });
  return bundleFiles(folder);
}

let building;

/** Resolves to the paths of a bundle of the current source. Other test files use the same files, so only read them. */
export function freshBundle() {
  return building ??= buildUnlessBuilt(chooseFolder());
}
