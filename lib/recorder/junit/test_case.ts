// Reads one <testcase> into attempts. Surefire and `rebot --merge` put all the attempts of a test in one element.
import { decodeXml } from "../../core/escapes.ts";
import { childrenOf, textOf, type XmlElement } from "./elements.ts";
import { buildFailure, findPlace, findSessionIds, readLoggedFinds } from "./failure.ts";
import type { TestResult } from "./model.ts";

export type CaseAttempt = Omit<TestResult, "series" | "row" | "name" | "suite">;

export interface TestCase {
  name: string;
  suite?: string;
  timestamp?: string;
  /** In the order in which they ran. */
  attempts: CaseAttempt[];
  /** For a skipped case: what it would have failed with. TestNG and WebdriverIO skip an attempt that they retry. */
  asFailed?: CaseAttempt;
}

const MERGED_STATUS = /<span class="(?:new|old)-status">.*?<span class="(\w+)">(.*?)(?=<hr>|$)/gs;

/** Parses seconds into milliseconds. Some tools write a decimal comma ("0,5"), and Surefire writes "1,234.5". */
export function parseDuration(time = ""): number | undefined {
  const ms = parseFloat(time.includes(".") ? time.replaceAll(",", "") : time.replace(",", ".")) * 1000;
  return ms >= 0 && Number.isFinite(ms) ? Math.round(ms) : undefined;
}

/** `elements` describe one failure, such as an empty <failure/> and the <error> beside it. */
export function readFailed(elements: XmlElement[], className?: string, errorOutput = ""): CaseAttempt {
  const message = elements.map(({ attrs }) => attrs.message?.trim()).find(Boolean) ?? "";
  const texts = elements.map((element) => element.text.trim() || textOf(element, "stackTrace")).filter(Boolean);
  const detail = texts.join("\n") || errorOutput;
  return {
    outcome: "failed",
    failure: buildFailure(message || (detail ? "" : elements[0]?.attrs.type ?? ""), detail),
    place: findPlace(detail, className) ?? findPlace(message, className),
    sessionIds: findSessionIds(`${message}\n${detail}`),
  };
}

/** Reads the statuses that `rebot --merge` lists in a failure's message, newest first and in HTML. */
function readMerged(message: string, last: CaseAttempt): CaseAttempt[] {
  const failed = [...message.matchAll(MERGED_STATUS)].filter(([, status]) => status === "fail").map(([, , html]) => {
    const text = html.replace(/^.*?-message">[^<]*<\/span>/s, "").replace(/<[^<>]*>/g, "");
    return buildFailure(decodeXml(text), "");
  });
  if (failed.length === 0) return [last];
  const earlier = failed.slice(1).reverse().map((failure): CaseAttempt => ({ outcome: "failed", failure }));
  return [...earlier, { ...last, failure: failed[0] }];
}

export function readTestCase(element: XmlElement, suiteName?: string): TestCase {
  const { name, classname, time, timestamp, file } = element.attrs;
  const errorOutput = textOf(element, "system-err");
  const output = textOf(element, "system-out");
  const failures = childrenOf(element, "failure", "error");
  const skipped = childrenOf(element, "skipped");
  const withFacts = (attempt: CaseAttempt): CaseAttempt => ({
    ...attempt,
    ms: parseDuration(time),
    place: attempt.place ?? (file ? { file } : undefined),
    sessionIds: attempt.sessionIds ?? findSessionIds(output),
    finds: readLoggedFinds(output),
  });
  const own = withFacts(
    failures.length > 0
      ? readFailed(failures, classname, errorOutput)
      : { outcome: skipped.length > 0 ? "skipped" : "passed" },
  );

  // Surefire lists a test where its first attempt ran, and runs the further attempts after all the other tests.
  const readRetried = (...tags: string[]) => childrenOf(element, ...tags).map((each) => readFailed([each], classname));
  const [first, ...retries] = [
    ...readRetried("flakyFailure", "flakyError"),
    ...readMerged(failures[0]?.attrs.message ?? "", own),
    ...readRetried("rerunFailure", "rerunError"),
  ];
  return {
    name: name || "(unnamed)",
    suite: classname || suiteName || undefined,
    timestamp,
    attempts: [first, ...retries.map((attempt) => ({ ...attempt, isOutOfOrder: true }))],
    asFailed: own.outcome === "skipped" ? withFacts(readFailed(skipped, classname, errorOutput)) : undefined,
  };
}
