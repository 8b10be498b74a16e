import { assertEquals } from "../support/assert.ts";
import { audited, UPDATE } from "./support.ts";

/** Audits a project of `files`. Returns the new text of each patched file, and the reasons why locators were left. */
export async function planFor(files, { isStrict, updateText }) {
  const { patched, left } = await audited(files, isStrict, updateText);
  return { patched, left };
}

const CHANGE = /\[\[([^]*?)\|([^]*?)\]\](?!\])/g;

/**
 * Defines a test of the patch. In the text of each file, `[[old|new]]` marks what the patch must change, and nothing
 * else may change. `left` lists the reasons for the locators that the patch must leave alone.
 */
export function patches(name, files, { screens = UPDATE, left = [], ...options } = {}) {
  const version = (group) => Object.entries(files).map(([file, text]) => [file, text.replace(CHANGE, `$${group}`)]);
  Deno.test(name, async () => {
    const before = Object.fromEntries(version(1));
    const patched = Object.fromEntries(version(2).filter(([file, text]) => text !== before[file]));
    assertEquals(await planFor({ ...screens, ...before }, options), { patched, left });
  });
}
