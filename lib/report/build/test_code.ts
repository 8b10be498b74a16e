// Ties a build's failures to the test code: the line on which each locator is written, and the patch.
// This file loads the audit and its grammars, so it is imported only when there is something to look up.
import { auditSuite } from "../../audit/audit.ts";
import { sourceOf } from "../../audit/code/model.ts";
import { keyOf } from "../../audit/judge/screens.ts";
import { selectFromPlan } from "../../audit/patch/plan.ts";
import type { Call } from "../../core/call.ts";
import type { Locator } from "../../core/locator.ts";
import type { Review } from "../../recorder/analyze/review.ts";
import type { CodePlace } from "../../recorder/trace/events.ts";
import type { Find } from "../../recorder/trace/subject.ts";
import { patchBytes } from "../patch.ts";
import { applyCommand, patchLines } from "../text/audit/patch.ts";
import { lineOf } from "../text/audit/place.ts";
import { showPatch } from "./shown_patch.ts";

export interface TestCode {
  /** Absent when there is no repair. */
  patch?: Uint8Array;
  applyCommand?: string;
  /** Every place at which the locator is written. */
  listPlaces(find: Find): CodePlace[];
  /** The locator that the patch writes in its place, which may be spelt otherwise than the repair. */
  findReplacement(find: Find): Locator | undefined;
  /** The part of the patch for these locators, and the reasons why it leaves any of them alone. */
  selectPatch(finds: Find[]): { patch?: string; notes: string[] };
}

export async function readTestCode(path: string, review: Review, call?: Call): Promise<TestCode> {
  const audit = await auditSuite([path], { review, records: review.folders.map((folder) => folder.path), call });
  const plan = await audit.plan();
  const byKey = Map.groupBy(audit.judgements.map(({ of }) => of), ({ locator }) => keyOf(locator));
  return {
    ...plan.files.length > 0 && { patch: patchBytes(plan), applyCommand: applyCommand(plan) },
    listPlaces: (find) =>
      (byKey.get(keyOf(find)) ?? []).map(({ ownLiteral }) => ({
        file: sourceOf(ownLiteral).path,
        line: lineOf(ownLiteral),
      })),
    findReplacement: (find) =>
      byKey.get(keyOf(find))?.map((each) => plan.replacements.get(each)?.locator).find(Boolean),
    selectPatch(finds) {
      const locators = [...new Set(finds.map(keyOf))].flatMap((key) => byKey.get(key) ?? []);
      const part = selectFromPlan(plan, locators);
      const notes = locators.filter((each) => plan.left.has(each)).flatMap((each) =>
        patchLines(each, each.locator, plan)
      );
      return {
        patch: part.files.length > 0 ? showPatch(part) : undefined,
        notes: locators.length > 0
          ? [...new Set(notes)]
          : ["Not in the patch: the locator was not found in the test code"],
      };
    },
  };
}
