// An alert that belongs to the system, and so stands in front of the app without being in its source.
import type { Screen } from "./screen.ts";

/** Takes note of the alert that the driver reports, unless the source shows it. */
export function noteAlert(screen: Screen, text: string): void {
  const shown = screen.elements.filter(({ visible }) => visible);
  const values = shown.flatMap(({ fields }) => fields.map(({ value }) => value)).join("\n");
  // A sheet of buttons alone has no text.
  const isListed = text === ""
    ? shown.some(({ region }) => region === "modal")
    : text.split("\n").every((line) => values.includes(line.trim()));
  if (!isListed) screen.notices.push({ code: "system_alert", text });
}

export function systemAlertOver({ notices }: Screen): string | undefined {
  return notices.find((notice) => notice.code === "system_alert")?.text;
}
