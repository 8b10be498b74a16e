// Lists the tests of text and of state that any replacement for a locator must make.
import { isSameText } from "../../compare/texts.ts";
import type { UiElement } from "../../core/element.ts";
import { findTextTests, type TextTest } from "../../locator/text_tests.ts";
import { isImage } from "../../platform/roles.ts";
import { attrOf, type Screen } from "../../screen/screen.ts";
import type { Judgement } from "../judge/judgement.ts";
import type { Conditions } from "./conditions.ts";

/** True for the accessibility label of an icon that can be tapped. It names the control, and is not drawn as text. */
function isIconName(attr: string, element: UiElement, screen: Screen): boolean {
  return isImage(element) && element.actionable && attr === attrOf(screen, "accessibility id");
}

/** Android's `resource-id` never holds a text, so `id=pay` is no test of the label "Pay". The `name` of iOS may hold one. */
function holdsOnlyIds(attr: string, screen: Screen): boolean {
  return attr === attrOf(screen, "id") && attr !== attrOf(screen, "accessibility id");
}

export async function listRequiredTests(
  { of, status, repair, textChange }: Judgement,
  old: Conditions,
  element: UiElement,
  screen: Screen,
): Promise<TextTest[]> {
  // A broken locator cannot be read against the new screen. The proposed locator makes its tests, with today's texts.
  if (textChange) return await findTextTests(textChange.locator, element, screen);
  if (repair) {
    const tests = await findTextTests(repair.locator, element, screen);
    // A repair may also use a text only because the element has no id. Another replacement need not use that text.
    const oldTexts = old.names.filter(({ attr }) => !holdsOnlyIds(attr, screen));
    const wasTested = ({ value }: TextTest) => oldTexts.some((name) => isSameText(name.value, value));
    return tests.filter((test) => test.kind !== "text" || status === "invalid" || wasTested(test));
  }
  const tests = await findTextTests(of.locator, element, screen);
  // `(//ImageView[@content-desc="Look up"])[1]` is fragile, and may become the icon's id.
  const mayBeDropped = ({ source, attr }: TextTest) =>
    status === "fragile" && source === element && isIconName(attr, element, screen);
  return tests.filter((test) => !mayBeDropped(test));
}
