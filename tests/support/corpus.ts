// Page sources captured from real apps. They belong to their authors, so they are kept outside the repository.
import { existsSync } from "node:fs";
import { join } from "node:path";
import { needs } from "./needs.ts";
import { ROOT } from "./paths.ts";

export const CORPUS = join(ROOT, "..", "shared", "corpus");

export const needsCorpus = needs(existsSync(CORPUS));
