import { perScreen, type Screen } from "../../../screen/screen.ts";

const attributesIn: (screen: Screen) => Set<string> = perScreen((screen) => {
  const names = new Set<string>();
  for (const element of screen.elements) for (const name in element.attrs) names.add(name);
  return names;
});

export function isInSource(name: string, screen: Screen): boolean {
  return attributesIn(screen).has(name);
}

/** True when the device knows this attribute and the source does not show it. */
export function isLeftOutOfSource(name: string, screen: Screen): boolean {
  const { deviceAttrs = [], excludedAttrs } = screen.platform.locators;
  return [...deviceAttrs, ...excludedAttrs?.(screen.setup) ?? []].includes(name) && !isInSource(name, screen);
}
