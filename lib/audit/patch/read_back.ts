// The last check on a patch: reads the suite again as the patch would leave it, and compares its locators with the plan.
// An edit can have effects beyond its own find. For example, a new value may stop a helper's `if` from matching.
import type { Locator } from "../../core/locator.ts";
import { type Module, sourceOf } from "../code/model.ts";
import type { SuiteLocator } from "../finds/find.ts";
import { keyOf } from "../judge/screens.ts";
import { buildSuite, type Suite } from "../read.ts";
import type { SourceFile } from "../source.ts";

const pathOf = ({ ownLiteral }: SuiteLocator) => sourceOf(ownLiteral).path;

/**
 * Returns the locators whose replacements must be left out. The list is empty when the edited files have no new syntax
 * error, and hold exactly the planned locators.
 */
export async function findMisreadLocators(
  suite: Suite,
  planned: Map<SuiteLocator, { locator: Locator }>,
  editedFiles: Map<Module, SourceFile>,
): Promise<SuiteLocator[]> {
  const modules = await Promise.all(
    suite.modules.map((old) => editedFiles.has(old) ? old.language.read(editedFiles.get(old)!) : old),
  );
  const plannedKey = (each: SuiteLocator) => `${pathOf(each)}\0${keyOf(planned.get(each)?.locator ?? each.locator)}`;
  const keysIn = ({ locators }: Suite) => new Set(locators.filter(({ isDynamic }) => !isDynamic).map(plannedKey));
  const differing = keysIn(suite).symmetricDifference(keysIn(buildSuite(modules, suite.folders)));
  const damaged = modules.filter(({ errorAt }, i) => errorAt !== undefined && suite.modules[i].errorAt === undefined);
  const wrongPaths = new Set([
    ...damaged.map(({ source }) => source.path),
    ...[...differing].map((key) => key.split("\0")[0]),
  ]);
  if (wrongPaths.size === 0) return [];

  // Blame as few as possible: the replacements that did not appear, or else those in a wrong file, or else all.
  const all = [...planned.keys()];
  const missing = all.filter((each) => differing.has(plannedKey(each)));
  if (missing.length > 0) return missing;
  const inWrongFile = all.filter((each) => wrongPaths.has(pathOf(each)));
  return inWrongFile.length > 0 ? inWrongFile : all;
}
