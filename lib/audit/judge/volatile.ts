import type { UiElement } from "../../core/element.ts";
import type { Locator } from "../../core/locator.ts";
import { generatedIdSign, volatileSign } from "../../core/naming.ts";

/** Finds a value of the element that is written in the locator and will differ on another run, such as a time. */
export function findVolatileValue({ value: written }: Locator, { fields }: UiElement): string | undefined {
  return fields.find(({ kind, value }) =>
    written.includes(value) && (kind === "id" ? generatedIdSign(value) : (volatileSign(value) ?? "number") !== "number")
  )?.value;
}

/** True for a price or a count that the element shows. Tests check these by finding them, as in "Total: $39.98". */
export function isShownAmount(text: string, { fields }: UiElement): boolean {
  const sign = volatileSign(text);
  return (sign === "amount" || sign === "count") && fields.some(({ kind, value }) => kind !== "id" && value === text);
}
