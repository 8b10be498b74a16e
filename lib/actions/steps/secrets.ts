// Replaces the secrets in steps with placeholders. This runs when the steps are listed, not when they are recorded,
// because a text that was typed earlier may later turn out to be a password.
import { Buffer } from "node:buffer";
import type { Passwords } from "../../core/passwords.ts";
import { redactLabelled, redactUrls } from "../../core/redact.ts";
import { printLocator } from "../../locator/syntax/target.ts";
import { ENTER } from "../../platform/requests.ts";
import { type Command, locatorsIn, SecretNumbers, type Text } from "../../session/history/command.ts";
import type { Step, StepRange, ValueCheck } from "../../session/history/history.ts";
import type { StepRequest } from "../../session/history/request.ts";
import { mapStrings } from "./command.ts";

export interface SafeSteps extends StepRange {
  /** For each secret in the commands, the index of the first step that sends it. */
  firstUses: number[];
}

/** Removes the secrets from the parts of steps. */
class SecretFilter {
  readonly firstUses: number[] = [];
  /** Code numbers its secrets from 1 in each listing, since the numbers name environment variables. */
  readonly #inCode = new SecretNumbers();

  /** `typed` are the texts that went into password fields. `inReplays` numbers the secrets of replayed requests. */
  constructor(readonly passwords: Passwords, readonly typed: Set<Text>, readonly inReplays: SecretNumbers) {}

  /** True if a locator, a script or a text from the screen contains a secret. */
  holdsSecret(text: string): boolean {
    return this.passwords.mask(text) !== text || redactUrls(text) !== text;
  }

  /** True if a text that was sent to the app is a secret, or contains one. */
  isSecret(text: string): boolean {
    if (text === ENTER || text === "") return false;
    return this.typed.has(text) || this.passwords.isPassword(text) || this.holdsSecret(text) ||
      redactLabelled(text) !== text;
  }

  #text(text: string, step: number): Text {
    if (!this.isSecret(text)) return text;
    const secret = this.#inCode.placeholderFor(text);
    this.firstUses[secret.number - 1] ??= step;
    return secret;
  }

  /** `isCallersScript` is false for our own scripts. They hold no secret, but a word in them may also be a password. */
  command(command: Command, step: number, isCallersScript = false): Command {
    if (locatorsIn(command).some((locator) => this.holdsSecret(printLocator(locator)))) return { code: "unwritten" };
    if ("text" in command) return { ...command, text: this.#text(command.text as string, step) };
    if (command.code === "setting") return this.holdsSecret(String(command.value)) ? { code: "unwritten" } : command;
    if (command.code !== "script") return command;
    let isEmbedded = isCallersScript && this.isSecret(command.script);
    mapStrings(command.args, (text, key) => {
      isEmbedded ||= /content$/i.test(key) && this.isSecret(Buffer.from(text, "base64").toString());
    });
    if (isEmbedded) return { code: "unwritten" };
    const mayBeSecret = (text: string, key: string) =>
      isCallersScript || key === "url" || key === "content" || this.holdsSecret(text);
    const args = mapStrings(command.args, (text, key) => mayBeSecret(text, key) ? this.#text(text, step) : text);
    return { ...command, args: args as unknown[] };
  }

  /** `secrets` are those that the step types. A field that shows one of them in another form is not checked. */
  valueCheck(check: ValueCheck, secrets: string[], step: number): ValueCheck | undefined {
    if (check.locator && this.holdsSecret(printLocator(check.locator))) return undefined;
    if (check.reads === "selected") return check;
    const expected = check.expected as string;
    if (secrets.includes(expected)) return { ...check, expected: this.#text(expected, step) };
    return secrets.length > 0 || this.isSecret(expected) ? undefined : check;
  }

  /** Undefined if one of the request's targets contains a secret. */
  request(request: StepRequest<Text>): StepRequest<Text> | undefined {
    const { target, to, until, text, shows } = request as unknown as Partial<Record<string, string>>;
    const shown = [target, to, until, request.action === "wait" ? text : undefined];
    if (shown.some((each) => each !== undefined && this.holdsSecret(each))) return undefined;
    const safe = (each: Text) => this.isSecret(each as string) ? this.inReplays.placeholderFor(each as string) : each;
    if (request.action === "control") return { ...request, value: request.value && safe(request.value) };
    if (request.action !== "type") return request;
    const showsSecret = shows !== undefined && (this.isSecret(shows) || this.isSecret(text!));
    return { ...request, text: safe(request.text), shows: showsSecret ? undefined : shows };
  }

  step(step: Step, index: number): Step {
    const { subject, locator, check, valueCheck, commands, submit, repeats, replay } = step;
    const secrets = commands.flatMap((command) =>
      command.code === "keys" && this.isSecret(command.text as string) ? [command.text as string] : []
    );
    // After a secret is typed, a check of the field's value would contain the secret.
    const isCheckSafe = check && !this.holdsSecret(printLocator(check.locator)) &&
      !secrets.some((secret) => check.locator.value.includes(secret));
    const requests = replay.filter((each, i) => i === 0 || each.action !== "wait" || !check || isCheckSafe)
      .map((each) => this.request(each));
    return {
      ...step,
      subject: subject && redactUrls(this.passwords.mask(subject)),
      locator: locator && !this.holdsSecret(printLocator(locator)) ? locator : undefined,
      commands: commands.map((command) => this.command(command, index, step.verb === "execute")),
      valueCheck: valueCheck && this.valueCheck(valueCheck, secrets, index),
      submit: submit?.map((command) => this.command(command, index)),
      check: isCheckSafe ? check : undefined,
      repeats: repeats && isCheckSafe,
      replay: requests[0] ? requests.filter((each) => each !== undefined) : [],
    };
  }
}

export function withoutSecrets(range: StepRange, passwords: Passwords, inReplays: SecretNumbers): SafeSteps {
  const typed = [...range.steps, ...range.leftOut.map(({ step }) => step)].flatMap(({ commands, replay }) => {
    const keys = commands.flatMap((command) => command.code === "keys" && command.isPassword ? [command.text] : []);
    // The keys that were sent may differ from the request's text, as when a driver needs them escaped.
    const asked = keys.length > 0 ? replay.flatMap((request) => request.action === "type" ? [request.text] : []) : [];
    return [...keys, ...asked];
  });
  const filter = new SecretFilter(passwords, new Set(typed), inReplays);
  const steps = range.steps.map((step, index) => filter.step(step, index));
  // An action that is left out gets no code, so its secrets need no environment variables.
  const leftOut = range.leftOut.map(({ before, step }) => (
    { before, step: filter.step({ ...step, commands: [], submit: undefined, valueCheck: undefined }, 0) }
  ));
  return { ...range, steps, leftOut, firstUses: filter.firstUses };
}
