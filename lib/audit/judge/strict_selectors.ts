// From version 10, WebdriverIO's `$` throws when its selector matches several elements. Other clients take the first.
// A suite opts out with `strictSelectors: false` in its configuration, and one call with `$(selector, { strict: false })`.
import { dirname, join, resolve } from "node:path";
import { asObject } from "../../core/json.ts";
import { sourceOf } from "../code/model.ts";
import type { Find, SuiteLocator } from "../finds/find.ts";
import type { Suite } from "../read.ts";
import { WEBDRIVERIO_FILES } from "./webdriverio_files.ts";

const FIRST_STRICT_VERSION = 10;
const PACKAGES = ["webdriverio", "@wdio/cli", "@wdio/globals"];
const SUITE_OPT_OUT = /\bstrictSelectors["']?\s*:\s*false\b/;
const CALL_OPT_OUT = /\bstrict["']?\s*:\s*false\b/;

/** A file that is absent, or that we may not read, counts as empty. */
function readIfPossible(path: string): string {
  if (Deno.permissions.querySync({ name: "read", path }).state !== "granted") return "";
  try {
    return Deno.lstatSync(path).isFile ? Deno.readTextFileSync(path) : "";
  } catch {
    return "";
  }
}

/** The major version of WebdriverIO that a package.json asks for. A range such as ">=9" gives no version. */
function readMajorVersion(packageJson: string): number | undefined {
  try {
    const { dependencies, devDependencies } = asObject(JSON.parse(packageJson));
    const ranges = { ...asObject(dependencies), ...asObject(devDependencies) };
    const major = PACKAGES.map((name) => /^[\^~=v]*(\d+)/.exec(String(ranges[name]))?.[1]).find(Boolean);
    return major === undefined ? undefined : Number(major);
  } catch {
    return undefined;
  }
}

export class StrictSelectors {
  readonly #hasSuiteOptedOut: boolean;
  readonly #root?: string;
  readonly #byFolder = new Map<string, boolean>();

  /** Nothing above the folder `root` is read. */
  constructor({ modules }: Suite, root?: string) {
    this.#hasSuiteOptedOut = modules.some(({ source }) => SUITE_OPT_OUT.test(source.text));
    this.#root = root && resolve(root);
  }

  throwsOnSeveralMatches({ finds }: SuiteLocator): boolean {
    return !this.#hasSuiteOptedOut && finds.some((find) => this.#isStrictCall(find));
  }

  #isStrictCall({ site }: Find): boolean {
    if (site?.kind !== "call" || site.callee.name !== "$") return false;
    const { path, text } = sourceOf(site);
    const options = site.items[1];
    if (options && CALL_OPT_OUT.test(text.slice(options.at, options.end))) return false;
    return this.#isStrictIn(dirname(resolve(path)));
  }

  /** The nearest folder with an answer decides. With no answer, the suite is taken to use the current WebdriverIO. */
  #isStrictIn(folder: string): boolean {
    return this.#byFolder.getOrInsertComputed(folder, () => {
      const [packageJson, ...configurations] = WEBDRIVERIO_FILES.map((name) => readIfPossible(join(folder, name)));
      if (configurations.some((text) => SUITE_OPT_OUT.test(text))) return false;
      const version = readMajorVersion(packageJson);
      if (version !== undefined) return version >= FIRST_STRICT_VERSION;
      return folder === this.#root || folder === dirname(folder) || this.#isStrictIn(dirname(folder));
    });
  }
}
