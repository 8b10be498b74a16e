import { redact, redactLabelled } from "../core/redact.ts";
import type { Device } from "../session/device.ts";

/** Text from the device that no screen showed, less the passwords and credentials that we know or can recognise. */
export function redacted({ passwords, session }: Device, text: string): string {
  return redactLabelled(redact(passwords.mask(text), session.server.secrets));
}
