import type { Call } from "../core/call.ts";
import { assess, checkAll } from "../locator/check.ts";
import type { Finding } from "../locator/finding.ts";
import type { View } from "../screen/refs.ts";
import type { Screen } from "../screen/screen.ts";
import { askDriver } from "../session/ask_driver.ts";
import type { Surface } from "../session/device.ts";

/** Like `checkAll`, but on a live session the driver runs the locators that our own engines cannot. */
export async function checkLocatorsOn(
  { device }: Surface,
  view: View,
  inputs: string[],
  baseline: Screen | undefined,
  call: Call,
): Promise<Finding[]> {
  const findings = await checkAll(inputs, view, baseline, call);
  if (device) await askDriver(device, findings, view.screen);
  for (const finding of findings) if (finding.count !== undefined) await assess(finding, view.screen);
  return findings;
}
