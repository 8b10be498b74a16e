import { perScreen, type Screen } from "../../../screen/screen.ts";

const attributeNames: (screen: Screen) => Set<string> = perScreen((screen) => {
  const names = new Set<string>();
  for (const element of screen.elements) for (const name in element.attrs) names.add(name);
  return names;
});

export function isInSource(name: string, screen: Screen): boolean {
  return attributeNames(screen).has(name);
}

/** True if the device can test this attribute although the page source omits it, as with `hittable` on iOS. */
export function isLeftOutOfSource(name: string, screen: Screen): boolean {
  const { deviceAttrs = [], excludedAttrs } = screen.platform.locators;
  return [...deviceAttrs, ...excludedAttrs?.(screen.setup) ?? []].includes(name) && !isInSource(name, screen);
}
