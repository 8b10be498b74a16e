// A part of the patch as a report shows it. A report is read more widely than the test code, which may hold passwords,
// so it shows only the changed lines, and hides the text that those lines type.
import type { Plan } from "../../audit/patch/plan.ts";
import { decodeText } from "../../core/decode.ts";
import { redactSecrets } from "../../core/redact.ts";
import { patchBytes } from "../patch.ts";

/** A string that is given to a client's typing method, and the last cell of one of Robot Framework's typing keywords. */
const TYPED_STRING = /((?:send_?keys|(?:set|add)_?value)\s*\(?\s*[a-z]?)("(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*')/gi;
const TYPED_CELL = /(\bInput (?:Text|Password|Value)(?: {2,}|\t+)\S+(?: \S+)*(?: {2,}|\t+))[^\r\n]+/gi;

export function hideTypedText(code: string): string {
  return redactSecrets(code.replace(TYPED_STRING, '$1"***"').replace(TYPED_CELL, "$1***"));
}

export function showPatch(plan: Plan): string {
  return hideTypedText(decodeText(patchBytes(plan, 0)).text);
}
