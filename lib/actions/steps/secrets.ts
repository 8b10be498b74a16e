// Takes the secrets out of steps. It runs when they are asked for, since a text may turn out later to be a password.
import { Buffer } from "node:buffer";
import type { Passwords } from "../../core/passwords.ts";
import { redactUrls } from "../../core/redact.ts";
import { ENTER } from "../../platform/requests.ts";
import { type Command, mapStrings, Secret, type Text } from "./command.ts";
import type { Step } from "./history.ts";

export interface SafeSteps {
  steps: Step[];
  /** For each secret, the index of the first step that sends it. */
  firstUses: number[];
}

export function withoutSecrets(steps: Step[], passwords: Passwords): SafeSteps {
  const uses = new Map<string, number>();
  const holdsPassword = (text: string) => passwords.mask(text) !== text;
  const isSecret = (text: string) => passwords.isOne(text) || holdsPassword(text) || redactUrls(text) !== text;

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
    let isEncoded = false;
    const args = mapStrings(command.args, (text, key) => {
      isEncoded ||= /content$/i.test(key) && isSecret(Buffer.from(text, "base64").toString());
      return key === "url" ? safe(text) : text;
    }) as unknown[];
    return isEncoded ? { code: "unwritten" } : { ...command, args };
  }

  const safeSteps = steps.map(({ subject, locator, proof, commands, repeats, ...rest }, index) => {
    const isProofSafe = proof && !holdsPassword(proof.locator.value);
    const safeCommands = commands.map((command) => safeCommand(command, index));
    // The value of a field that took a secret is that secret, or a part of it.
    const typesSecret = safeCommands.some((command) => command.code === "keys" && command.text instanceof Secret);
    const showsTyped = typesSecret &&
      commands.some((it) => it.code === "keys" && proof?.locator.value.includes(it.text as string));
    return {
      ...rest,
      subject: subject && passwords.mask(subject),
      locator: locator && !holdsPassword(locator.value) ? locator : undefined,
      proof: isProofSafe && !showsTyped ? proof : undefined,
      repeats: repeats && isProofSafe,
      commands: safeCommands,
    };
  });
  return { steps: safeSteps, firstUses: [...uses.values()] };
}
