// Says what a patch changes, where to apply it, and why it leaves a locator alone.
import type { Locator } from "../../../core/locator.ts";
import { escapeInvisible, plural } from "../../../core/text.ts";
import type { Audit } from "../../../audit/audit.ts";
import type { SuiteLocator } from "../../../audit/finds/find.ts";
import type { Judgement } from "../../../audit/judge/judgement.ts";
import type { Obstacle } from "../../../audit/patch/obstacle.ts";
import { choosePatchPaths } from "../../../audit/patch/paths.ts";
import type { Plan } from "../../../audit/patch/plan.ts";
import { word, type Wordings } from "../wording.ts";
import { placeOf, showLocator } from "./place.ts";

const OBSTACLES: Wordings<Obstacle, string> = {
  strategy_fixed: "its strategy is set by a helper, a constant or a prefix that the patch cannot change",
  unwritable: "the code builds it from parts, and no single part can hold the change",
  unproven: "no single locator works for all its uses and screens",
  not_read_back: "the edited code would not send the intended locators",
  other_platform: "its file also serves a platform for which the audit has no screen",
  works_elsewhere: ({ screen }) => `it also works on ${escapeInvisible(screen)}, where the new locator would not`,
  shared: ({ with: other }) => `${placeOf(other)} uses the same string, and would change too`,
  went_astray: "--heal tried the repair, and the test then went astray on that step",
  other_meaning: "every replacement would change what the test checks, such as a text, a state or which row it reads",
  text_changed: "its element now says something else, which may be a bug in the app",
  kept: ({ path, line }) => `${escapeInvisible(path)}:${line} is marked "mcp-appium: keep"`,
};

/** Says which locator the patch writes, if it is not the proposed one, or why the patch leaves the locator alone. */
export function patchLines(located: SuiteLocator, proposed: Locator, plan: Plan): string[] {
  const obstacle = plan.left.get(located);
  if (obstacle) return [`Not in the patch: ${word(OBSTACLES, obstacle)}`];
  const written = plan.replacements.get(located)?.locator;
  if (!written || showLocator(written) === showLocator(proposed)) return [];
  return [`In the patch, to suit the code and every screen: ${showLocator(written)}`];
}

function explainLeftAlone({ of, status }: Judgement, plan: Plan): string[] {
  const obstacle = plan.left.get(of);
  const isUnrepaired = (status === "broken" || status === "invalid") && !plan.replacements.has(of);
  if (!obstacle && !isUnrepaired) return [];
  const why = obstacle ? word(OBSTACLES, obstacle) : "there is no sure repair";
  return [`${placeOf(of.ownLiteral)}: left alone, as ${why}: ${showLocator(of.locator)}`];
}

function describeTextChanges({ judgements }: Audit, plan: Plan): string[] {
  const leftOut = [...plan.left.values()].filter(({ code }) => code === "text_changed").length;
  if (leftOut > 0) {
    return [
      `The patch leaves out ${plural(leftOut, "text change")}. ` +
      "If the app's new text is right, run the audit again with --update-text.",
    ];
  }
  const included = judgements.filter(({ of, textChange }) => textChange && plan.replacements.has(of)).length;
  return included > 0 ? [`The patch accepts ${plural(included, "text change")}. Check the new text in the diff.`] : [];
}

/** Quotes a folder for a POSIX shell, unless it needs no quotes in any shell. */
function quoteForShell(folder: string): string {
  return /^[\w./:-]+$/.test(folder) ? folder : `'${escapeInvisible(folder).replaceAll("'", `'\\''`)}'`;
}

/** Returns the command that applies the patch from the working directory, such as `git -C .. apply`. */
export function applyCommand({ files }: Plan): string {
  const { folder } = choosePatchPaths(files.map(({ before }) => before.path));
  return folder === "." ? "git apply" : `git -C ${quoteForShell(folder)} apply`;
}

/** The notes that go to standard error while the patch itself goes to standard output. */
export function patchNotes(audit: Audit, plan: Plan): string[] {
  const { replacements, files } = plan;
  const command = applyCommand(plan);
  return [
    ...audit.judgements.flatMap((judgement) => explainLeftAlone(judgement, plan)),
    ...describeTextChanges(audit, plan),
    replacements.size > 0
      ? `The patch changes ${plural(replacements.size, "locator")} in ${plural(files.length, "file")}.`
      : "The patch is empty.",
    ...command === "git apply" ? [] : [`It changes files outside the working directory, so pipe it to: ${command}`],
  ];
}
