// The audit's entry point: reads the test code and the screens, and judges each locator once across all screens.
import { mapPaced } from "../core/call.ts";
import { Judge } from "./judge/judge.ts";
import type { Judgement } from "./judge/judgement.ts";
import { loadScreens, type ScreenSources } from "./judge/load_screens.ts";
import { type Plan, planPatch } from "./patch/plan.ts";
import type { SuiteNotice } from "./problems.ts";
import { type ReadOptions, readSuite } from "./read.ts";

export interface AuditOptions extends ScreenSources, ReadOptions {
  /** Fragile and ambiguous locators count as faults, and the patch also puts in more durable locators. */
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
  const observed = await loadScreens(options);
  const judge = new Judge(suite, observed, options.root);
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
    plan: () => planPatch(suite, judgements, isStrict, updateText),
  };
}
