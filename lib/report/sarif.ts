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
    "It worked on a baseline screen and misses on that screen's present form, or a recorded test failed on it.",
    "Run the audit with --format patch for the repairs that are sure.",
  ],
  invalid: ["Invalid locator", "The driver would refuse it.", "Correct its syntax or its strategy."],
  ambiguous: [
    "Ambiguous locator",
    "A find of one element matches several wherever it hits.",
    "Narrow it to one element, or ask for all matches.",
  ],
  fragile: [
    "Fragile locator",
    "It rests on position or on a value that changes.",
    "Use the better locator if one is given, or have the app give the element an id.",
  ],
};

const levelOf = (status: Status, isStrict: boolean) => isFault(status, isStrict) ? "error" : "warning";
const uriOf = (path: string) => path.split("/").map(encodeURIComponent).join("/");

/** In a message, single braces make a placeholder. */
const asMessage = (text: string) => ({ text: text.replace(/[{}]/g, "$&$&") });

function resultOf(judgement: Judgement, plan: Plan, isStrict: boolean): object {
  const { of: { home, locator }, status } = judgement;
  const source = sourceOf(home);
  const span = home.kind === "text" && home.whole || home;
  const [start, end] = [source.positionOf(span.at), source.positionOf(span.end)];
  const summary = `${echo(printLocator(locator))} is ${status}: ${causeText(judgement)}`;
  return {
    ruleId: status,
    ruleIndex: TO_FIX.indexOf(status),
    level: levelOf(status, isStrict),
    message: asMessage([summary, ...adviceLines(judgement, plan)].join("\n")),
    locations: [{
      physicalLocation: {
        artifactLocation: { uri: uriOf(source.path), uriBaseId: "%SRCROOT%" },
        region: { startLine: start.line, startColumn: start.column, endLine: end.line, endColumn: end.column },
      },
    }],
  };
}

export function sarifOf({ judgements, notices, isStrict }: Audit, plan: Plan): object {
  const rules = TO_FIX.map((status) => {
    const [title, meaning, help] = RULES[status]!;
    return {
      id: status,
      shortDescription: { text: title },
      fullDescription: { text: meaning },
      help: { text: help },
      defaultConfiguration: { level: levelOf(status, false) },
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
      results: judgements.filter(({ status }) => TO_FIX.includes(status)).map((each) => resultOf(each, plan, isStrict)),
    }],
  };
}
