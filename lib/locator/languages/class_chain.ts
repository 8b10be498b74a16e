import type { UiElement } from "../../core/element.ts";
import type { Screen } from "../../screen/screen.ts";
import { unchecked } from "./shared/problems.ts";

export function find(_query: string, _screen: Screen): UiElement[] {
  throw unchecked("The local engine lacks this language");
}
