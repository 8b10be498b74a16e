// An audit as text and as JSON. The text leads with what to fix.
import { escapeInvisible, firstOf, indent, oneLine, plural, quoteShort } from "../../../core/text.ts";
import type { Audit } from "../../../audit/audit.ts";
import { sourceOf } from "../../../audit/code/model.ts";
import { type Judgement, type Reason, type Status, STATUSES } from "../../../audit/judge/judgement.ts";
import { hasChangedText } from "../../../audit/judge/misses.ts";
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
  positional: "it depends on a position or on the layout",
  fallback: "another locator in its list of fallbacks finds the element",
  not_reached: "the recorded run did not reach its screen",
  wrong_screen: "a test failed on it, but the part of the app that it is for was not in view",
  other_state: "no test used it, and the screen of another failure lacks it, perhaps because that test had other data",
  volatile: ({ value }) => `it depends on ${quoteShort(value)}, which may differ on the next run`,
  several: ({ count, clientThrows }) =>
    `it matches ${count} elements, and ${
      clientThrows ? "from WebdriverIO 10 on, $ throws on that" : "a find takes the first"
    }`,
  missed: ({ baseline }) => `it worked on ${baseline}`,
  other_element: ({ baseline }) => `it finds another element than it did on ${baseline}`,
};

const NOTICES: Wordings<SuiteNotice, string> = {
  syntax_error: ({ line }) => `syntax error on line ${line}; the rest was read`,
  unknown_encoding:
    "it is not UTF-8, or UTF-16 with a byte order mark, so locators with unreadable characters are not " +
    "checked; save it as UTF-8",
  large_file: ({ limit }) => `skipped, because it is over ${limit >> 20} MB`,
  unreadable: ({ detail }) => `skipped: ${oneLine(detail, 200)}`,
  unknown_language: "skipped, because the audit does not read this language",
  link_out: "skipped, because it is a link out of the folder",
  too_deep: "skipped, because it is nested too deeply",
  generated: "skipped, because it is minified",
  no_screen: "skipped, because it is not a page source",
  no_screens: "no screen was found here; check the path, and unpack it if it is an archive",
  other_build: "no run here is of the newest build, so only the baselines were used; give all shards one --build ID",
  damaged_record: "skipped, because it is damaged or has a newer format",
};

export function noticeLines(notices: SuiteNotice[], limit = MAX_NOTICES): string[] {
  return firstOf(notices.map((notice) => `Note: ${escapeInvisible(notice.path)}: ${word(NOTICES, notice)}`), limit);
}

export function causeText({ reason, causes }: Judgement): string | undefined {
  return [reason && word(REASONS, reason), wordCauses(causes)].filter(Boolean).join("; ") || undefined;
}

/** What to do about the locator. The plan says how the patch spells its replacement, or why the patch leaves it out. */
export function adviceLines(judgement: Judgement, plan: Plan, updateText: boolean): string[] {
  const { of, status, repair, textChange, better, neededOn } = judgement;
  if (status === "broken" && hasChangedText(judgement)) {
    const warning = "The app may be at fault: check that the new text is right";
    if (!textChange || !updateText) return [warning];
    return [
      warning,
      `With the new text: ${showLocator(textChange.locator)}`,
      ...patchLines(of, textChange.locator, plan),
    ];
  }
  if (neededOn) return ["No better locator fits all its screens: get one for each screen that it is meant for"];
  const proposed = repair?.locator ?? better;
  if (!proposed) return [];
  return [
    `${repair ? `Repair (sure: ${escapeInvisible(wordEvidence(repair.evidence))})` : "Better"}: ${
      showLocator(proposed)
    }`,
    ...patchLines(of, proposed, plan),
  ];
}

function formatEntry(judgement: Judgement, plan: Plan, updateText: boolean): string {
  const { of: { ownLiteral, locator }, status, screens } = judgement;
  const cause = causeText(judgement);
  const names = firstOf(screens.map(({ name }) => escapeInvisible(name)), MAX_SCREENS);
  const details = [
    ...names.length > 0 ? [`On: ${names.join(", ")}`] : [],
    ...cause ? [`Cause: ${escapeInvisible(cause)}`] : [],
    ...adviceLines(judgement, plan, updateText),
  ];
  return [`${placeOf(ownLiteral)}: ${status}: ${showLocator(locator)}`, ...details.map(indent)].join("\n");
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

/** The words for each next step, which differ between the command and the MCP tool. */
export interface NextSteps {
  patch: string;
  screens: string;
  prove: string;
  updateText: string;
}

function chooseNextStep(audit: Audit, { replacements }: Plan, steps: NextSteps): string | undefined {
  const { judgements, screenCount, isStrict, updateText } = audit;
  if (judgements.length === 0) return "check that the path holds the tests; the docs list the forms that are read";
  const changeCount = plural(replacements.size, isStrict || updateText ? "change" : "sure repair");
  const patchSteps = [
    ...replacements.size > 0 ? [`${steps.patch} (${changeCount})`] : [],
    ...!updateText && judgements.some(({ textChange }) => textChange)
      ? [`report each changed text as a bug in the app, or if the new texts are right, ${steps.updateText}`]
      : [],
  ];
  if (patchSteps.length > 0) return patchSteps.join("; ");
  if (screenCount === 0) return `${steps.screens}, to learn which of them work`;
  const hasWork = judgements.some(({ status }) => TO_FIX.includes(status));
  if (hasWork) return `rewrite those listed, and prove each with ${steps.prove}`;
  const hasUnverified = judgements.some(({ status }) => status === "unverified");
  return hasUnverified ? "to verify the rest, record a run in which the tests reach their screens" : undefined;
}

export function auditReply(audit: Audit, plan: Plan, steps: NextSteps): Reply {
  // A run that stops early leaves many screens unreached, so those locators are only counted.
  const hasEntry = ({ of, status, reason }: Judgement) =>
    TO_FIX.includes(status) || plan.replacements.has(of) || (status === "unverified" && reason?.code !== "not_reached");
  const rank = ({ status }: Judgement) => STATUSES.indexOf(status);
  const entries = audit.judgements.filter(hasEntry).sort((a, b) => rank(a) - rank(b)).map((each) =>
    formatEntry(each, plan, audit.updateText)
  );
  return { head: [tallyLine(audit)], lines: entries, next: chooseNextStep(audit, plan, steps) };
}

export function judgementJson(judgement: Judgement): object {
  const { of: { ownLiteral, locator: { using, value } }, status, screens, causes, repair, textChange, better } =
    judgement;
  return {
    file: sourceOf(ownLiteral).path,
    line: lineOf(ownLiteral),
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
    textChange: textChange && {
      node: textChange.element.node,
      from: textChange.from,
      to: textChange.to,
      using: textChange.locator.using,
      value: textChange.locator.value,
    },
    better: better && { using: better.using, value: better.value, tier: better.tier },
  };
}
