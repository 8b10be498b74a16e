// Reads a suite: lists its files, parses each into a Module, and collects the locators in them.
// A file that cannot be read never stops the audit. It gets a notice.
import { resolve } from "node:path";
import { type Call, mapPaced } from "../core/call.ts";
import { isCleanText } from "../core/decode.ts";
import { messageOf } from "../core/errors.ts";
import { type Module, sourceOf } from "./code/model.ts";
import { listFiles, shownPath } from "./files.ts";
import type { SuiteLocator } from "./finds/find.ts";
import { Flow } from "./finds/flow.ts";
import { collectLocators } from "./finds/locators.ts";
import { extensionOf, languageOfFile } from "./languages/mod.ts";
import { SUITE_LIMITS, type SuiteNotice } from "./problems.ts";
import { SourceFile } from "./source.ts";

export interface Suite {
  modules: Module[];
  flow: Flow;
  /** The audited paths, as reports show them. */
  folders: string[];
  locators: SuiteLocator[];
  notices: SuiteNotice[];
}

/** Called after each step, so that a long audit can show its progress. */
export type Progress = (stage: "code" | "screens" | "locators", done: number, total: number) => void;

export interface ReadOptions {
  call?: Call;
  progress?: Progress;
  /** A folder that contains all the paths. No file outside it is read, not even a `.gitignore`. */
  root?: string;
}

/** The extensions of languages that tests may be written in, but that we do not read. */
const UNSUPPORTED_CODE = /^(groovy|scala|swift|dart|php|go|rs|vb|fs|ps1|pl|clj|tsx)$/;
/** Package manifests, lock files, bundles and type declarations. */
const TOOL_FILES =
  /(^|\/)((package|composer|tsconfig)[\w.-]*\.json|pnpm-lock\.yaml|[^/]*\.(min|bundle)\.js|[^/]*\.d\.ts)$/;
/** A script whose lines are longer than this on average is minified. */
const MAX_AVERAGE_LINE = 1000;

function isMinified({ text, path }: SourceFile): boolean {
  return extensionOf(path).endsWith("js") && text.length / text.split("\n").length > MAX_AVERAGE_LINE;
}

/** `isNamed` is true when the user gave this file's own path, and not that of a folder around it. */
async function readModule(file: string, isNamed: boolean, notices: SuiteNotice[]): Promise<Module | undefined> {
  const path = shownPath(file);
  const language = languageOfFile(path);
  if (!language && (isNamed || UNSUPPORTED_CODE.test(extensionOf(path)))) {
    notices.push({ code: "unknown_language", path });
  }
  if (!language || (!isNamed && TOOL_FILES.test(path))) return undefined;
  try {
    const limit = SUITE_LIMITS.fileBytes;
    if (Deno.statSync(file).size > limit) return void notices.push({ code: "large_file", path, limit });
    const source = SourceFile.fromBytes(path, Deno.readFileSync(file));
    if (isMinified(source)) return void notices.push({ code: "generated", path });
    const module = await language.read(source);
    if (!isCleanText(source.text)) notices.push({ code: "unknown_encoding", path });
    const { errorAt } = module;
    if (errorAt !== undefined) notices.push({ code: "syntax_error", path, line: source.positionOf(errorAt).line });
    return module;
  } catch (error) {
    // A RangeError is a stack overflow.
    notices.push(
      error instanceof RangeError ? { code: "too_deep", path } : { code: "unreadable", path, detail: messageOf(error) },
    );
  }
}

function noteOversizedStrings(locators: SuiteLocator[]): SuiteNotice[] {
  const oversized = locators.filter(({ finds }) => finds.some(({ pieces }) => pieces.some((each) => each.isTooLarge)));
  return oversized.map(({ ownLiteral }) => {
    const source = sourceOf(ownLiteral);
    const detail = `the locator on line ${
      source.positionOf(ownLiteral.at).line
    } is built from too many parts to work out`;
    return { code: "unreadable", path: source.path, detail };
  });
}

export function buildSuite(modules: Module[], folders: string[] = [], notices: SuiteNotice[] = []): Suite {
  const flow = new Flow(modules);
  const locators = collectLocators(modules, flow, folders);
  return { modules, flow, folders, locators, notices: [...notices, ...noteOversizedStrings(locators)] };
}

export async function readSuite(paths: string[], { call, progress, root }: ReadOptions = {}): Promise<Suite> {
  const { files, notices } = listFiles(paths, "test code", true, root);
  const named = paths.map((path) => resolve(path));
  let done = 0;
  const modules = await mapPaced(files, (file) => {
    progress?.("code", ++done, files.length);
    return readModule(file, named.includes(file), notices);
  }, call);
  return buildSuite(modules.filter((module) => module !== undefined), named.map(shownPath), notices);
}
