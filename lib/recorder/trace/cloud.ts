// Reads the name and the status that a test gives to Selenium Grid or to a device cloud.
import { asArray, asObject, asText, type JsonObject } from "../../core/json.ts";
import { redactSecrets } from "../../core/redact.ts";
import { oneLine } from "../../core/text.ts";
import type { CloudStatus, Outcome } from "./events.ts";

const VENDOR_OPTIONS = /^(bstack|sauce|lt):options$/i;
/** BrowserStack and LambdaTest take JSON after a prefix, as in `browserstack_executor: {"action": …}`. */
const JSON_SCRIPT = /^\s*(?:browserstack_executor|lambda-hook|lambdatest_executor)\s*:\s*(\{.*)$/s;
const NAME_SCRIPT = /^\s*(?:lambda-name|sauce:job-name)\s*=(.*)$/s;
const STATUS_SCRIPT = /^\s*(?:lambda-status|sauce:job-result)\s*=(.*)$/s;

const OUTCOMES = new Map<string, Outcome>([
  ["passed", "passed"],
  ["true", "passed"],
  ["failed", "failed"],
  ["false", "failed"],
  ["error", "failed"],
  ["skipped", "skipped"],
  ["ignored", "skipped"],
]);

const readName = (name: unknown) => typeof name === "string" && oneLine(redactSecrets(name), 200) || undefined;
const readOutcome = (status: unknown) => OUTCOMES.get(asText(status).trim().toLowerCase());

/** The capabilities of a new-session request. The Java client sends its own in `firstMatch`. */
export function readRequestedCapabilities({ capabilities, desiredCapabilities }: JsonObject): JsonObject {
  const { alwaysMatch, firstMatch } = asObject(capabilities);
  return { ...asObject(desiredCapabilities), ...asObject(asArray(firstMatch)[0]), ...asObject(alwaysMatch) };
}

export function readTestName(capabilities: JsonObject): string | undefined {
  const vendorNames = Object.entries(capabilities).filter(([key]) => VENDOR_OPTIONS.test(key))
    .map(([, options]) => asObject(options).sessionName ?? asObject(options).name);
  return [capabilities["se:name"], ...vendorNames].map(readName).find(Boolean);
}

function readJsonScript(json: string): CloudStatus {
  try {
    const { action, arguments: given } = asObject(JSON.parse(json));
    const { name, status, reason, remark } = asObject(given);
    if (action === "setSessionName" || action === "setTestName") return { name: readName(name) };
    if (action !== "setSessionStatus" && action !== "setTestStatus") return {};
    return { outcome: readOutcome(status), message: asText(reason ?? remark) || undefined };
  } catch {
    // Suites build this JSON by joining strings, so a quote in the failure's message can break it.
    return { outcome: readOutcome(/"status"\s*:\s*"(\w+)"/.exec(json)?.[1]) };
  }
}

/** Returns undefined for a script that is not meant for a device cloud. */
export function readCloudScript(script: string): CloudStatus | undefined {
  const json = JSON_SCRIPT.exec(script)?.[1];
  if (json !== undefined) return readJsonScript(json);
  const name = NAME_SCRIPT.exec(script)?.[1];
  if (name !== undefined) return { name: readName(name) };
  const status = STATUS_SCRIPT.exec(script)?.[1];
  return status === undefined ? undefined : { outcome: readOutcome(status) };
}
