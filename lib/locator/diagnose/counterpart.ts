import { isSameScreen } from "../../compare/screens.ts";
import type { Screen } from "../../screen/screen.ts";

export function comparisonOf(baseline: Screen, screen: Screen): { isSameScreen: boolean } {
  return { isSameScreen: isSameScreen(baseline, screen) };
}
