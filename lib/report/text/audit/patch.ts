// What a patch changes, and why it leaves a locator alone.
import type { Locator } from "../../../core/locator.ts";
import { escapeUnseen, plural } from "../../../core/text.ts";
import type { Audit } from "../../../audit/audit.ts";
import type { SuiteLocator } from "../../../audit/finds/find.ts";
import type { Obstacle } from "../../../audit/patch/edits.ts";
import type { Plan } from "../../../audit/patch/plan.ts";
import { word, type Wordings } from "../wording.ts";
import { placeOf, showLocator } from "./place.ts";

const OBSTACLES: Wordings<Obstacle, string> = {
  strategy_fixed: "a helper, a constant or a prefix fixes its strategy",
  unwritable: "the code builds it from parts that cannot spell the new one",
  unproven: "no one locator is proven for all its uses and screens",
  not_read_back: "the changed file did not read back as meant",
  other_platform: "its file serves a platform of which there is no screen",
  works_elsewhere: ({ screen }) => `it also works on ${escapeUnseen(screen)}, where the new one would not`,
  shared: ({ with: other }) => `${placeOf(other)} shares its text, and would change too`,
};

/** Says how the patch spells the proposed locator, if it spells it differently, or why the patch leaves it out. */
export function patchLines(located: SuiteLocator, proposed: Locator, plan: Plan): string[] {
  const mend = plan.mends.get(located);
  const obstacle = plan.left.get(located);
  return [
    ...mend && showLocator(mend.locator) !== showLocator(proposed)
      ? [`In the patch, to suit the code and every screen: ${showLocator(mend.locator)}`]
      : [],
    ...obstacle ? [`Not in the patch: ${word(OBSTACLES, obstacle)}`] : [],
  ];
}

/** What a patch holds and lacks, for the person who pipes it away. */
export function patchNotes({ judgements }: Audit, { mends, left, files }: Plan): string[] {
  const unmended = judgements.filter(({ of, status }) =>
    left.has(of) || (/broken|invalid/.test(status) && !mends.has(of))
  );
  return [
    ...unmended.map(({ of }) => {
      const why = left.has(of) ? word(OBSTACLES, left.get(of)!) : "there is no sure repair";
      return `${placeOf(of.home)}: left alone, as ${why}: ${showLocator(of.locator)}`;
    }),
    mends.size > 0
      ? `The patch changes ${plural(mends.size, "locator")} in ${plural(files.length, "file")}.`
      : "The patch is empty.",
  ];
}
