// Which repairs can be written into the code. A change stays right for every use of what it touches, or is left out.
import type { Locator } from "../../core/locator.ts";
import { type Edit, edited } from "../../locator/match/shared/parsed_query.ts";
import { OTHER_PLATFORM } from "../../locator/syntax/platform_signs.ts";
import { type Module, sourceOf } from "../code/model.ts";
import type { SuiteLocator } from "../finds/find.ts";
import { isOfPlatform } from "../judge/hits.ts";
import { keyOf } from "../judge/screens.ts";
import type { Judgement } from "../judge/judgement.ts";
import { type Suite, suiteOf } from "../read.ts";
import type { SourceFile } from "../source.ts";
import { replacementsFor } from "./candidates.ts";
import { type Change, changesFor, type Obstacle } from "./edits.ts";
import { Sharing } from "./sharing.ts";

export interface Mend {
  locator: Locator;
  changes: Change[];
}

export interface Plan {
  mends: Map<SuiteLocator, Mend>;
  left: Map<SuiteLocator, Obstacle>;
  files: { before: SourceFile; after: SourceFile }[];
}

const editsKey = (edits: Edit[]) => JSON.stringify(edits.map(({ at, end, text }) => [at, end, text]));

/** The first of the locators that every find can be made to send. */
function firstWritable(located: SuiteLocator, locators: Locator[], sharing: Sharing): Mend | Obstacle {
  const isUsed = located.finds.some(({ use }) => use);
  let obstacle: Obstacle | undefined;
  for (const locator of locators) {
    const results = located.finds.map((find) => changesFor(find, locator, isUsed, sharing));
    const refusal = results.find((result) => "code" in result);
    if (!refusal) return { locator, changes: results.flat() as Change[] };
    if (!obstacle || refusal.code === "shared") obstacle = refusal;
  }
  return obstacle ?? { code: "unproven" };
}

/** A locator that shares something with the mend, and that would not be changed in the same way. */
function dissenter({ changes }: Mend, mends: Plan["mends"], sharing: Sharing): SuiteLocator | undefined {
  for (const { of, edits } of changes) {
    const agrees = (user: SuiteLocator) =>
      mends.get(user)?.changes.some((change) => change.of === of && editsKey(change.edits) === editsKey(edits));
    const other = [...sharing.usersOf(of)].find((user) => !agrees(user));
    if (other) return other;
  }
}

function editedFiles(mends: Plan["mends"]): Map<Module, SourceFile> {
  const changes = [...mends.values()].flatMap(({ changes }) => changes);
  return new Map([...Map.groupBy(changes, ({ of }) => of.scope.module)].map(([module, own]) => {
    const edits = new Map(own.flatMap(({ edits }) => edits).map((edit) => [editsKey([edit]), edit]));
    return [module, module.source.withText(edited(module.source.text, [...edits.values()]))];
  }));
}

/** Reads the suite as the patch would leave it. If it does not hold just the locators meant, gives the mends to blame. */
async function misread(suite: Suite, mends: Plan["mends"], files: Map<Module, SourceFile>): Promise<SuiteLocator[]> {
  const modules = await Promise.all(
    suite.modules.map((old) => files.has(old) ? old.language.read(files.get(old)!) : old),
  );
  const pathOf = ({ home }: SuiteLocator) => sourceOf(home).path;
  const keyFor = (each: SuiteLocator) => `${pathOf(each)}\0${keyOf(mends.get(each)?.locator ?? each.locator)}`;
  const keys = ({ locators }: Suite) => new Set(locators.filter(({ isDynamic }) => !isDynamic).map(keyFor));
  const differing = keys(suite).symmetricDifference(keys(suiteOf(modules, suite.folders)));
  const damaged = modules.filter(({ errorAt }, i) => errorAt !== undefined && suite.modules[i].errorAt === undefined);
  const paths = new Set([
    ...damaged.map(({ source }) => source.path),
    ...[...differing].map((key) => key.split("\0")[0]),
  ]);
  if (paths.size === 0) return [];
  const all = [...mends.keys()];
  const suspects = [all.filter((each) => differing.has(keyFor(each))), all.filter((each) => paths.has(pathOf(each)))];
  return suspects.find(({ length }) => length > 0) ?? all;
}

/** `wanted` gives each locator's proven replacements, the best first. */
export async function planEdits(suite: Suite, wanted: Map<SuiteLocator, Locator[]>): Promise<Plan> {
  const plan: Plan = { mends: new Map(), left: new Map(), files: [] };
  if (wanted.size === 0) return plan;
  const { mends, left } = plan;
  const sharing = new Sharing(suite);
  const leave = (located: SuiteLocator, obstacle: Obstacle) => mends.delete(located) && left.set(located, obstacle);
  for (const [located, locators] of wanted) {
    const result = firstWritable(located, locators, sharing);
    if ("code" in result) left.set(located, result);
    else mends.set(located, result);
  }
  // Leaving one out may strand another that shares its literal.
  for (let count = -1; count !== mends.size;) {
    count = mends.size;
    for (const [located, mend] of mends) {
      const other = dissenter(mend, mends, sharing);
      if (other) leave(located, { code: "shared", with: other.finds[0].site ?? other.home });
    }
    if (count !== mends.size || count === 0) continue;
    const files = editedFiles(mends);
    const blamed = await misread(suite, mends, files);
    for (const located of blamed) leave(located, { code: "not_read_back" });
    if (blamed.length === 0) plan.files = [...files].map(([{ source }, after]) => ({ before: source, after }));
  }
  return plan;
}

/** Sure repairs, and when `isStrict` the more durable locators too. */
export async function planPatch(
  suite: Suite,
  judgements: Judgement[],
  isStrict: boolean,
  _updateText = false,
): Promise<Plan> {
  const wanted = new Map<SuiteLocator, Locator[]>();
  const left: Plan["left"] = new Map();
  const byFile = Map.groupBy(suite.locators, ({ home }) => sourceOf(home));
  for (const { of, neededOn } of isStrict ? judgements : []) {
    if (neededOn) left.set(of, { code: "works_elsewhere", screen: neededOn.name });
  }
  for (const judgement of judgements.filter(({ repair, better }) => repair || (isStrict && better))) {
    const { of, duties, screens, repair } = judgement;
    // In a file for both Android and iOS, a locator that names none may serve one of which we have no screen.
    const mayServeOthers = !of.platform &&
      byFile.get(sourceOf(of.home))!.some(({ platform }) =>
        platform && platform in OTHER_PLATFORM && !duties.some(([{ screen }]) => isOfPlatform(screen, platform))
      );
    const proven = await replacementsFor(judgement);
    const locators = proven.filter(({ using }) => !mayServeOthers || using === of.locator.using);
    const [elsewhere] = duties.find(([named], i) => i > 0 && !(repair && screens.includes(named))) ?? [];
    if (locators.length > 0) wanted.set(of, locators);
    else if (proven.length > 0) left.set(of, { code: "other_platform" });
    else left.set(of, elsewhere ? { code: "works_elsewhere", screen: elsewhere.name } : { code: "unproven" });
  }
  const plan = await planEdits(suite, wanted);
  return { ...plan, left: new Map([...left, ...plan.left]) };
}
