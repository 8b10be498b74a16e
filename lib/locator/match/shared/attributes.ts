import { perScreen, type Screen } from "../../../screen/screen.ts";

/** WebDriverAgent can compute these for a query. When one is nowhere in the source, the source left it out. */
const COMPUTED = new Set(
  ("type enabled visible accessible x y width height index traits hittable focused nativeFrame minValue maxValue " +
    "customActions").split(" "),
);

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
  const excluded = String(screen.setup.settings.pageSourceExcludedAttributes ?? "").split(",");
  return (COMPUTED.has(name) || excluded.some((each) => each.trim() === name)) && !isInSource(name, screen);
}
