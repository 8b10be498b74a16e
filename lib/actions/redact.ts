import { redact, redactLabelled } from "../core/redact.ts";
import type { Device } from "../session/device.ts";

/** Masks passwords and credentials in text that comes from the device but not from a screen, such as a log line. */
export function redactDeviceText({ passwords, session }: Device, text: string): string {
  return redactLabelled(redact(passwords.mask(text), session.server.secrets));
}
