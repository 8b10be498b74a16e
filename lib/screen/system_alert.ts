// A system alert, such as a permission prompt, can be in front of the app without being in the app's page source.
import type { Screen } from "./screen.ts";

/** Adds a notice to the screen for the alert that the driver reports, unless the source already shows that alert. */
export function noteAlert(screen: Screen, text: string): void {
  const shown = screen.elements.filter(({ visible }) => visible);
  const values = shown.flatMap(({ fields }) => fields.map(({ value }) => value)).join("\n");
  // An action sheet that has only buttons reports an empty text.
  const isListed = text === ""
    ? shown.some(({ region }) => region === "modal")
    : text.split("\n").every((line) => values.includes(line.trim()));
  if (!isListed) screen.notices.push({ code: "system_alert", text });
}

export function systemAlertOver({ notices }: Screen): string | undefined {
  return notices.find((notice) => notice.code === "system_alert")?.text;
}
