// Every locator of a suite, judged once across all screens.
import { mapPaced } from "../core/call.ts";
import { observe, type ScreenSources } from "./judge/screens.ts";
import { Judge } from "./judge/judge.ts";
import type { Judgement } from "./judge/judgement.ts";
import { type Plan, planPatch } from "./patch/plan.ts";
import type { SuiteNotice } from "./problems.ts";
import { type ReadOptions, readSuite } from "./read.ts";

export interface AuditOptions extends ScreenSources, ReadOptions {
  /** Position and ambiguity count as faults, and the patch takes more durable locators too. */
  isStrict?: boolean;
  /** The patch also puts the app's new text into each locator whose element now says something else. */
  updateText?: boolean;
}

export interface Audit {
  judgements: Judgement[];
  notices: SuiteNotice[];
  fileCount: number;
  screenCount: number;
  isStrict: boolean;
  updateText: boolean;
  /** Works out the patch. Nothing is ever written. */
  plan(): Promise<Plan>;
}

export async function auditSuite(paths: string[], options: AuditOptions = {}): Promise<Audit> {
  const { isStrict = false, updateText = false, call, progress } = options;
  const suite = await readSuite(paths, options);
  const observed = await observe(options);
  const judge = new Judge(suite, observed);
  let done = 0;
  const judgements = await mapPaced(suite.locators, (located) => {
    progress?.("locators", ++done, suite.locators.length);
    return judge.judge(located);
  }, call);
  return {
    judgements,
    notices: [...suite.notices, ...observed.notices],
    fileCount: suite.modules.length,
    screenCount: observed.screens.length,
    isStrict,
    updateText,
    plan: () => planPatch(suite, judgements, isStrict),
  };
}
