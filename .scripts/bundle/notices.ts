// The licence notices of everything that a bundle embeds.
import { join, resolve } from "node:path";
import { ROOT } from "../release.ts";

/** The bundler starts each module with a comment that gives its path, which has the package's name and version. */
const PACKAGE_FOLDER = /^\/\/ (.*?\/((?:@[^/\n]+\/)?[^/\n]+)\/(\d+\.\d+\.\d+[^/\n]*))\//gm;

async function readLicence(folder: string): Promise<string> {
  const files = (await Array.fromAsync(Deno.readDir(folder))).map(({ name }) => name).sort();
  const file = files.find((name) => /^licen[cs]e/i.test(name));
  if (!file) throw new Error(`${folder} has no licence file`);
  return await Deno.readTextFile(join(folder, file));
}

/** `code` is unminified bundler output. `generated` names our modules that start with a notice of their own. */
export async function collectNotices(code: string, generated: string[]): Promise<string> {
  const packagesByLicence = new Map([[await readLicence(ROOT), new Set(["mcp-appium"])]]);
  for (const [, folder, name, version] of code.matchAll(PACKAGE_FOLDER)) {
    const licence = await readLicence(resolve(ROOT, folder));
    packagesByLicence.set(licence, (packagesByLicence.get(licence) ?? new Set<string>()).add(`${name} ${version}`));
  }
  const sections = [...packagesByLicence].map(([licence, names]) => `${[...names].join(", ")}\n\n${licence.trim()}`);
  for (const path of generated) {
    const comment = /^\/\*!\n([^]*?)^ \*\//m.exec(await Deno.readTextFile(join(ROOT, path)))![1];
    sections.push(comment.replace(/^ \* ?/gm, "").trim());
  }
  return `${sections.join(`\n\n${"-".repeat(40)}\n\n`).replaceAll("\r", "")}\n`;
}
