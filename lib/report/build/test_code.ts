// Ties a build's failures to the test code: the line on which each locator is written, and the patch.
// This file loads the audit and its grammars, so it is imported only when there is something to look up.
import { auditSuite } from "../../audit/audit.ts";
import { sourceOf } from "../../audit/code/model.ts";
import { keyOf } from "../../audit/judge/screens.ts";
import type { Call } from "../../core/call.ts";
import type { Review } from "../../recorder/analyze/review.ts";
import type { CodePlace } from "../../recorder/trace/events.ts";
import type { Find } from "../../recorder/trace/subject.ts";
import { patchBytes } from "../patch.ts";
import { applyCommand } from "../text/audit/patch.ts";
import { lineOf } from "../text/audit/place.ts";

export interface TestCode {
  /** Absent when there is no repair. */
  patch?: Uint8Array;
  applyCommand?: string;
  /** Every place at which the locator is written. */
  listPlaces(find: Find): CodePlace[];
}

export async function readTestCode(path: string, review: Review, call?: Call): Promise<TestCode> {
  const { folders, build: { id, runs } } = review;
  const choice = { review, ...runs.length === 1 ? { run: runs[0].id } : { build: id } };
  const audit = await auditSuite([path], { ...choice, records: folders.map((folder) => folder.path), call });
  const plan = await audit.plan();
  const byKey = Map.groupBy(audit.judgements.map(({ of }) => of), ({ locator }) => keyOf(locator));
  return {
    ...plan.files.length > 0 && { patch: patchBytes(plan), applyCommand: applyCommand(plan) },
    listPlaces: (find) =>
      (byKey.get(keyOf(find)) ?? []).map(({ ownLiteral }) => ({
        file: sourceOf(ownLiteral).path,
        line: lineOf(ownLiteral),
      })),
  };
}
