// An audit as text and as JSON. The text leads with what to fix.
import { escapeUnseen, firstOf, indent, oneLine, plural, quoteShort } from "../../../core/text.ts";
import type { Audit } from "../../../audit/audit.ts";
import { sourceOf } from "../../../audit/code/model.ts";
import { type Judgement, type Reason, type Status, STATUSES } from "../../../audit/judge/judgement.ts";
import type { Plan } from "../../../audit/patch/plan.ts";
import type { SuiteNotice } from "../../../audit/problems.ts";
import { wordCauses, wordEvidence } from "../locators/cause.ts";
import { type Reply, word, type Wordings } from "../wording.ts";
import { patchLines } from "./patch.ts";
import { lineOf, placeOf, showLocator } from "./place.ts";

const MAX_SCREENS = 3;
const MAX_NOTICES = 20;

export const TO_FIX: Status[] = ["broken", "invalid", "ambiguous", "fragile"];

const REASONS: Wordings<Reason, string> = {
  failed: "a recorded test failed on it",
  positional: "it rests on position or on the layout",
  fallback: "another locator of its list finds the element",
  volatile: ({ value }) => `it rests on ${quoteShort(value)}, which may differ on the next run`,
  several: ({ count }) => `it matches ${count} elements, and a find takes the first`,
  missed: ({ baseline }) => `it worked on ${baseline}`,
  other_element: ({ baseline }) => `it finds another element than it did on ${baseline}`,
};

const NOTICES: Wordings<SuiteNotice, string> = {
  syntax_error: ({ line }) => `syntax error on line ${line}; the rest was read`,
  guessed_encoding: "neither UTF-8 nor UTF-16, so read as Windows-1252",
  large_file: ({ limit }) => `skipped, being over ${limit >> 20} MB`,
  unreadable: ({ detail }) => `skipped: ${oneLine(detail, 200)}`,
  unknown_language: "skipped, being in no language that the audit reads",
  link_out: "skipped, being a link out of the folder",
  too_deep: "skipped, being nested too deeply",
  generated: "skipped, being minified",
  no_screen: "skipped, being no page source",
  no_screens: "it gave no screen; check the path, and unpack it if it is an archive",
  damaged_record: "skipped, being damaged or of a newer format",
};

export function noticeLines(notices: SuiteNotice[], most = MAX_NOTICES): string[] {
  return firstOf(notices.map((notice) => `Note: ${escapeUnseen(notice.path)}: ${word(NOTICES, notice)}`), most);
}

export function causeText({ reason, causes }: Judgement): string | undefined {
  return [reason && word(REASONS, reason), wordCauses(causes)].filter(Boolean).join("; ") || undefined;
}

/** What to do about it. The plan says how the patch spells a repair, or why it has none. */
export function adviceLines({ of, repair, better, neededOn }: Judgement, plan: Plan): string[] {
  if (neededOn) return ["No better locator fits all its screens: get one for each screen that it is meant for"];
  const proposed = repair?.locator ?? better;
  if (!proposed) return [];
  return [
    `${repair ? `Repair (sure: ${escapeUnseen(wordEvidence(repair.evidence))})` : "Better"}: ${showLocator(proposed)}`,
    ...patchLines(of, proposed, plan),
  ];
}

function entryOf(judgement: Judgement, plan: Plan): string {
  const { of: { home, locator }, status, screens } = judgement;
  const cause = causeText(judgement);
  const names = firstOf(screens.map(({ name }) => escapeUnseen(name)), MAX_SCREENS);
  const details = [
    ...names.length > 0 ? [`On: ${names.join(", ")}`] : [],
    ...cause ? [`Cause: ${escapeUnseen(cause)}`] : [],
    ...adviceLines(judgement, plan),
  ];
  return [`${placeOf(home)}: ${status}: ${showLocator(locator)}`, ...details.map(indent)].join("\n");
}

function tallyLine({ judgements, fileCount, screenCount }: Audit): string {
  const groups = Map.groupBy(judgements, ({ status }) => status);
  const counts = STATUSES.filter((status) => groups.has(status)).map((status) =>
    `${groups.get(status)!.length} ${status}`
  );
  const scope = `${plural(judgements.length, "locator")} in ${plural(fileCount, "file")}, on ${
    plural(screenCount, "screen")
  }`;
  return counts.length > 0 ? `${scope}: ${counts.join(", ")}` : scope;
}

/** How the command, or the tool, is told to do each thing. */
export interface NextSteps {
  patch: string;
  screens: string;
  prove: string;
}

function nextStep({ judgements, screenCount, isStrict }: Audit, { mends }: Plan, steps: NextSteps): string | undefined {
  if (judgements.length === 0) return "check that the path holds the tests; the docs list the forms that are read";
  if (mends.size > 0) return `${steps.patch} (${plural(mends.size, isStrict ? "change" : "sure repair")})`;
  if (screenCount === 0) return `${steps.screens}, to learn which of them work`;
  const hasWork = judgements.some(({ status }) => TO_FIX.includes(status));
  return hasWork ? `rewrite those listed, and prove each with ${steps.prove}` : undefined;
}

export function auditReply(audit: Audit, plan: Plan, steps: NextSteps): Reply {
  const hasEntry = ({ of, status }: Judgement) => TO_FIX.includes(status) || plan.mends.has(of);
  const rank = ({ status }: Judgement) => STATUSES.indexOf(status);
  const entries = audit.judgements.filter(hasEntry).sort((a, b) => rank(a) - rank(b)).map((each) =>
    entryOf(each, plan)
  );
  return { head: [tallyLine(audit)], lines: entries, next: nextStep(audit, plan, steps) };
}

export function judgementJson(judgement: Judgement): object {
  const { of: { home, locator: { using, value } }, status, screens, causes, repair, better } = judgement;
  return {
    file: sourceOf(home).path,
    line: lineOf(home),
    using,
    value,
    status,
    screens: screens.map(({ name }) => name),
    kind: causes[0]?.kind,
    cause: causeText(judgement),
    repair: repair && {
      node: repair.element.node,
      using: repair.locator.using,
      value: repair.locator.value,
      evidence: wordEvidence(repair.evidence),
    },
    better: better && { using: better.using, value: better.value, tier: better.tier },
  };
}
