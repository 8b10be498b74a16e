// Decides which locators the patch changes, and how.
//
// Input: the suite, and the audit's judgement of each locator. Output: the edited files, and the reason for each
// locator that is left alone. Nothing is written to disk.
// Steps:
// 1. List the replacements for each locator that work on every screen and keep its meaning (candidates.ts).
// 2. Take the first replacement that every find of the locator can be edited to send (edits.ts).
// 3. Drop an edit if another locator uses the same literal and does not need the same edit (sharing.ts).
// 4. Read the edited files again, and drop the edits that do not give the planned locators (read_back.ts).
// Example: with `STEM = "pay"`, the locators `STEM` and `STEM + "_later"` share a literal. If only the first is broken,
// step 3 leaves it alone.
import type { Locator } from "../../core/locator.ts";
import { applyEdits as applyTextEdits, type Edit } from "../../locator/match/shared/parsed_query.ts";
import { OTHER_PLATFORM } from "../../locator/syntax/platform_signs.ts";
import { type Module, sourceOf } from "../code/model.ts";
import type { SuiteLocator } from "../finds/find.ts";
import { isOfPlatform } from "../judge/hits.ts";
import type { Judgement } from "../judge/judgement.ts";
import type { Suite } from "../read.ts";
import type { SourceFile } from "../source.ts";
import { listCandidates } from "./candidates.ts";
import { type Change, editFind } from "./edits.ts";
import { KeptLines } from "./kept_lines.ts";
import type { Obstacle } from "./obstacle.ts";
import { findMisreadLocators } from "./read_back.ts";
import { Sharing } from "./sharing.ts";

/** A new locator, and the changes that make the code send it. */
export interface Replacement {
  locator: Locator;
  changes: Change[];
}

export interface Plan {
  replacements: Map<SuiteLocator, Replacement>;
  /** The locators that the patch leaves alone, each with the reason. */
  left: Map<SuiteLocator, Obstacle>;
  files: { before: SourceFile; after: SourceFile }[];
}

type Replacements = Map<SuiteLocator, Replacement>;

const editsKey = (edits: Edit[]) => JSON.stringify(edits.map(({ at, end, text }) => [at, end, text]));

/** Takes the first candidate that every find of the locator can be edited to send. */
function chooseReplacement(
  located: SuiteLocator,
  candidates: Locator[],
  sharing: Sharing,
  keptLines: KeptLines,
): Replacement | Obstacle {
  const reachesClient = located.finds.some(({ use }) => use);
  let obstacle: Obstacle | undefined;
  for (const locator of candidates) {
    const results = located.finds.map((find) => editFind(find, locator, reachesClient, sharing));
    const changes = results.flatMap((result) => "code" in result ? [] : result);
    const refusal = results.find((result) => "code" in result) ??
      keptLines.findComment(changes.map(({ expr }) => expr));
    if (!refusal) return { locator, changes };
    // These two reasons name a line, so they tell the user the most.
    if (!obstacle || refusal.code === "shared" || refusal.code === "kept") obstacle = refusal;
  }
  return obstacle ?? { code: "unproven" };
}

/** Finds a locator that uses one of the changed expressions, and whose own replacement does not make that change. */
function findConflict({ changes }: Replacement, all: Replacements, sharing: Sharing): SuiteLocator | undefined {
  for (const { expr, edits } of changes) {
    const makesSameChange = (user: SuiteLocator) =>
      all.get(user)?.changes.some((change) => change.expr === expr && editsKey(change.edits) === editsKey(edits));
    const conflicting = [...sharing.usersOf(expr)].find((user) => !makesSameChange(user));
    if (conflicting) return conflicting;
  }
}

function applyEdits(replacements: Replacements): Map<Module, SourceFile> {
  const changes = [...replacements.values()].flatMap(({ changes }) => changes);
  const files = new Map<Module, SourceFile>();
  for (const [module, own] of Map.groupBy(changes, ({ expr }) => expr.scope.module)) {
    // Several locators may need the same edit, such as a new import. It is made once.
    const distinct = new Map(own.flatMap(({ edits }) => edits).map((edit) => [editsKey([edit]), edit]));
    files.set(module, module.source.withText(applyTextEdits(module.source.text, [...distinct.values()])));
  }
  return files;
}

/** The part of a plan that changes these locators. */
export function selectFromPlan({ replacements }: Plan, locators: SuiteLocator[]): Plan {
  const own = new Map([...replacements].filter(([located]) => locators.includes(located)));
  const files = [...applyEdits(own)].map(([{ source }, after]) => ({ before: source, after }));
  return { replacements: own, left: new Map(), files };
}

/** Runs steps 2 to 4. `wanted` holds the candidates for each locator, the best first. */
export async function planEdits(
  suite: Suite,
  wanted: Map<SuiteLocator, Locator[]>,
  keptLines: KeptLines = new KeptLines(suite),
): Promise<Plan> {
  const replacements: Replacements = new Map();
  const left: Plan["left"] = new Map();
  if (wanted.size === 0) return { replacements, left, files: [] };
  const sharing = new Sharing(suite);
  function leaveAlone(located: SuiteLocator, obstacle: Obstacle): void {
    replacements.delete(located);
    left.set(located, obstacle);
  }
  for (const [located, candidates] of wanted) {
    const result = chooseReplacement(located, candidates, sharing, keptLines);
    if ("code" in result) leaveAlone(located, result);
    else replacements.set(located, result);
  }
  // Dropping one replacement can put another in conflict, so the checks are repeated until none is dropped.
  while (replacements.size > 0) {
    const countBefore = replacements.size;
    for (const [located, replacement] of replacements) {
      const other = findConflict(replacement, replacements, sharing);
      if (other) leaveAlone(located, { code: "shared", with: other.finds[0].site ?? other.ownLiteral });
    }
    if (replacements.size < countBefore) continue;
    const editedFiles = applyEdits(replacements);
    const misread = await findMisreadLocators(suite, replacements, editedFiles);
    if (misread.length === 0) {
      const files = [...editedFiles].map(([{ source }, after]) => ({ before: source, after }));
      return { replacements, left, files };
    }
    for (const located of misread) leaveAlone(located, { code: "not_read_back" });
  }
  return { replacements, left, files: [] };
}

/**
 * True when the locator names no platform, and its file also serves a platform of which the audit has no screen. For
 * example, `~pay` in a page object for Android and iOS must not become an Android id on the evidence of Android alone.
 */
function mayServeUnseenPlatform({ of, expectedMatches }: Judgement, locatorsInFile: SuiteLocator[]): boolean {
  return !of.platform &&
    locatorsInFile.some(({ platform }) =>
      platform && platform in OTHER_PLATFORM && !expectedMatches.some(([{ screen }]) => isOfPlatform(screen, platform))
    );
}

/** Explains why no candidate finds the right elements on all of the locator's screens. */
function explainUnproven({ expectedMatches, screens, repair, textChange }: Judgement): Obstacle {
  const failingScreens = repair || textChange ? screens : [];
  const [elsewhere] = expectedMatches.slice(1).find(([named]) => !failingScreens.includes(named)) ?? [];
  return elsewhere ? { code: "works_elsewhere", screen: elsewhere.name } : { code: "unproven" };
}

/** Runs step 1 for one locator. Returns undefined when the locator is fine as it is. */
async function chooseCandidates(
  judgement: Judgement,
  locatorsInFile: SuiteLocator[],
): Promise<Locator[] | Obstacle | undefined> {
  const { candidates, hasOtherMeaning } = await listCandidates(judgement);
  if (candidates.length === 0) {
    if (!hasOtherMeaning) return explainUnproven(judgement);
    return judgement.status === "ok" ? undefined : { code: "other_meaning" };
  }
  if (!mayServeUnseenPlatform(judgement, locatorsInFile)) return candidates;
  const sameStrategy = candidates.filter(({ using }) => using === judgement.of.locator.using);
  return sameStrategy.length > 0 ? sameStrategy : { code: "other_platform" };
}

/** Plans the repairs. `isStrict` adds the more durable locators, and `updateText` adds the text changes. */
export async function planPatch(
  suite: Suite,
  judgements: Judgement[],
  isStrict: boolean,
  updateText = false,
): Promise<Plan> {
  const wanted = new Map<SuiteLocator, Locator[]>();
  const left: Plan["left"] = new Map();
  const keptLines = new KeptLines(suite);
  const byFile = Map.groupBy(suite.locators, ({ ownLiteral }) => sourceOf(ownLiteral));
  for (const judgement of judgements) {
    const { of: located, repair, textChange, better, neededOn, hasLedAstray } = judgement;
    if (isStrict && neededOn) left.set(located, { code: "works_elsewhere", screen: neededOn.name });
    if (!repair && !textChange && !(isStrict && better)) continue;
    const obstacle = keptLines.findCommentFor(located) ??
      (hasLedAstray ? { code: "went_astray" } as const : undefined) ??
      (textChange && !updateText ? { code: "text_changed" } as const : undefined);
    const result = obstacle ?? await chooseCandidates(judgement, byFile.get(sourceOf(located.ownLiteral))!);
    if (Array.isArray(result)) wanted.set(located, result);
    else if (result) left.set(located, result);
  }
  const plan = await planEdits(suite, wanted, keptLines);
  return { ...plan, left: new Map([...left, ...plan.left]) };
}
