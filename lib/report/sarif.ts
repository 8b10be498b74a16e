// An audit as SARIF 2.1.0, with the fields that GitHub needs to annotate a pull request.
import { VERSION } from "../core/version.ts";
import { printLocator } from "../locator/syntax/target.ts";
import type { Audit } from "../audit/audit.ts";
import { sourceOf } from "../audit/code/model.ts";
import { isFault, type Judgement, type Status } from "../audit/judge/judgement.ts";
import type { Plan } from "../audit/patch/plan.ts";
import { adviceLines, causeText, noticeLines, TO_FIX } from "./text/audit/audit.ts";
import { echo } from "./text/locators/finding.ts";

const RULES: Partial<Record<Status, [title: string, meaning: string, help: string]>> = {
  broken: [
    "Broken locator",
    "The locator worked on a baseline and fails on the current version of that screen, or a recorded test failed on it.",
    "Run the audit with --format patch for the sure repairs. A changed text may be a bug in the app, so it is patched " +
    "only with --update-text.",
  ],
  invalid: [
    "Invalid locator",
    "The driver would refuse the locator, or it is a query given under another strategy.",
    "Correct its syntax or its strategy.",
  ],
  ambiguous: [
    "Ambiguous locator",
    "The test asks for one element, but the locator matches several on every screen where it matches.",
    "Narrow it to one element, or ask for all matches.",
  ],
  fragile: [
    "Fragile locator",
    "The locator depends on a position, or on a value that changes between runs.",
    "Use the better locator if one is given, or have the app give the element an id.",
  ],
};

const levelOf = (judgement: Pick<Judgement, "status" | "reason">, isStrict: boolean) =>
  isFault(judgement, isStrict) ? "error" : "warning";
const uriOf = (path: string) => path.split("/").map(encodeURIComponent).join("/");

/** SARIF reads single braces in a message as a placeholder, so they are doubled. */
const asMessage = (text: string) => ({ text: text.replace(/[{}]/g, "$&$&") });

function buildResult(judgement: Judgement, plan: Plan, { isStrict, updateText }: Audit): object {
  const { of: { ownLiteral, locator }, status } = judgement;
  const source = sourceOf(ownLiteral);
  const span = ownLiteral.kind === "text" && ownLiteral.whole || ownLiteral;
  const [start, end] = [source.positionOf(span.at), source.positionOf(span.end)];
  const summary = `${echo(printLocator(locator))} is ${status}: ${causeText(judgement)}`;
  return {
    ruleId: status,
    ruleIndex: TO_FIX.indexOf(status),
    level: levelOf(judgement, isStrict),
    message: asMessage([summary, ...adviceLines(judgement, plan, updateText)].join("\n")),
    locations: [{
      physicalLocation: {
        artifactLocation: { uri: uriOf(source.path), uriBaseId: "%SRCROOT%" },
        region: { startLine: start.line, startColumn: start.column, endLine: end.line, endColumn: end.column },
      },
    }],
  };
}

export function buildSarif(audit: Audit, plan: Plan): object {
  const { judgements, notices } = audit;
  const rules = TO_FIX.map((status) => {
    const [title, meaning, help] = RULES[status]!;
    return {
      id: status,
      shortDescription: { text: title },
      fullDescription: { text: meaning },
      help: { text: help },
      defaultConfiguration: { level: levelOf({ status }, false) },
    };
  });
  const notifications = noticeLines(notices, Infinity).map((line) => ({ level: "note", message: asMessage(line) }));
  return {
    $schema: "https://json.schemastore.org/sarif-2.1.0.json",
    version: "2.1.0",
    runs: [{
      tool: { driver: { name: "mcp-appium", semanticVersion: VERSION, rules } },
      invocations: [{ executionSuccessful: true, toolExecutionNotifications: notifications }],
      columnKind: "utf16CodeUnits",
      results: judgements.filter(({ status }) => TO_FIX.includes(status)).map((each) => buildResult(each, plan, audit)),
    }],
  };
}
