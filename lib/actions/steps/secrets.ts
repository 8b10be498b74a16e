// Replaces the secrets in steps with placeholders. This runs when the steps are listed, not when they are recorded,
// because a text that was typed earlier may later turn out to be a password.
import { Buffer } from "node:buffer";
import type { Passwords } from "../../core/passwords.ts";
import { redactUrls } from "../../core/redact.ts";
import { ENTER } from "../../platform/requests.ts";
import { type Command, Secret, type Text } from "../../session/history/command.ts";
import type { Step } from "../../session/history/history.ts";
import { mapStrings } from "./command.ts";

export interface SafeSteps {
  steps: Step[];
  /** For each secret, the index of the first step that sends it. */
  firstUses: number[];
}

export function withoutSecrets(steps: Step[], passwords: Passwords): SafeSteps {
  const uses = new Map<string, number>();
  const holdsPassword = (text: string) => passwords.mask(text) !== text;
  const isSecret = (text: string) => passwords.isPassword(text) || holdsPassword(text) || redactUrls(text) !== text;

  function safeCommand(command: Command, step: number): Command {
    function safe(text: string, isKnown = false): Text {
      if (text === ENTER || !(isKnown || isSecret(text))) return text;
      if (!uses.has(text)) uses.set(text, step);
      return new Secret([...uses.keys()].indexOf(text) + 1);
    }
    if ("on" in command && holdsPassword(command.on.value)) return { code: "unwritten" };
    if ("text" in command) {
      return { ...command, text: safe(command.text as string, "isPassword" in command && command.isPassword) };
    }
    if (command.code !== "script") return command;
    // Our own scripts hold no secret, though they may contain a word that is also a password.
    if (steps[step].verb === "execute" && isSecret(command.script)) return { code: "unwritten" };
    let isEncoded = false;
    const args = mapStrings(command.args, (text, key) => {
      isEncoded ||= /content$/i.test(key) && isSecret(Buffer.from(text, "base64").toString());
      return key === "url" || holdsPassword(text) ? safe(text) : text;
    }) as unknown[];
    return isEncoded ? { code: "unwritten" } : { ...command, args };
  }

  const safeSteps = steps.map(({ subject, locator, check, commands, repeats, ...rest }, index) => {
    const isCheckSafe = check && !holdsPassword(check.locator.value);
    const safeCommands = commands.map((command) => safeCommand(command, index));
    // After a secret is typed, a check of the field's value would contain the secret.
    const typesSecret = safeCommands.some((command) => command.code === "keys" && command.text instanceof Secret);
    const showsTyped = typesSecret &&
      commands.some((it) => it.code === "keys" && check?.locator.value.includes(it.text as string));
    return {
      ...rest,
      subject: subject && passwords.mask(subject),
      locator: locator && !holdsPassword(locator.value) ? locator : undefined,
      check: isCheckSafe && !showsTyped ? check : undefined,
      repeats: repeats && isCheckSafe,
      commands: safeCommands,
    };
  });
  return { steps: safeSteps, firstUses: [...uses.values()] };
}
