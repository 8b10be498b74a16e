import type { UiElement } from "../../core/element.ts";
import type { Locator } from "../../core/locator.ts";
import { generatedIdSign, volatileSign } from "../../core/naming.ts";

/** A value of the element that the locator spells out, and that will differ on another run. */
export function volatileValue({ value: written }: Locator, { fields }: UiElement): string | undefined {
  return fields.find(({ kind, value }) =>
    written.includes(value) && (kind === "id" ? generatedIdSign(value) : (volatileSign(value) ?? "number") !== "number")
  )?.value;
}
