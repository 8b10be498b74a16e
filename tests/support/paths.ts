import { homedir } from "node:os";
import { join } from "node:path";

/** The root of the checkout. */
export const ROOT = join(import.meta.dirname, "..", "..");

/** The user's cache folder. */
export const CACHE = Deno.env.get("XDG_CACHE_HOME") || join(homedir(), ".cache");
