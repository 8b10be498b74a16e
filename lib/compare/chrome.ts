// Finds a screen's chrome: the tab bars, toolbars and system bars that it shares with other screens of the app.
import type { UiElement } from "../core/element.ts";
import { isLevel, type Rect } from "../core/geometry.ts";
import { findPageTitle, isBar } from "../platform/roles.ts";
import { subtreeLabels } from "../screen/rows.ts";
import { perScreen, type Screen, subtreeOf } from "../screen/screen.ts";
import { type Features, featuresOf, isRowSized } from "./features.ts";

export interface Chrome {
  /** Indexed by `node`: the outermost bar that each element is in. Undefined for the screen's own content. */
  barAround: (UiElement | undefined)[];
  /** The first text of an open dialog, or else the web page's title, or else the first static text of a top bar. */
  title?: string;
  /** The first static text near the top of the screen. It is the title if the toolbar was not recognised. */
  topText?: string;
  /** The label of the tab that is selected in a bar. */
  selectedTab?: string;
}

const BAR_ID = /(tool|tab|nav|navigation|action|app|title|top|bottom)bar|bottom(nav|tab|menu)|tablayout|^tabs$/;
const SYSTEM_REGIONS: Set<UiElement["region"]> = new Set(["keyboard", "status bar", "scroll bar", "toast"]);
/** A bar is at most this share of the screen's height. A page's own container often has "action_bar" in its id. */
const MAX_BAR_HEIGHT = 0.2;
/** An unnamed tab bar is a row of at least this many controls at the top or the bottom of the screen. */
const MIN_TABS = 3;

/** Returns the children that form a tab bar with no name: controls side by side at the top or bottom of the screen. */
function findUnnamedTabs({ children }: UiElement, features: Features[], viewport?: Rect): UiElement[] {
  if (!viewport || children.length < MIN_TABS) return [];
  const margin = viewport.height * MAX_BAR_HEIGHT;
  const controls = children.filter((child) => features[child.node].control === child && child.rect);
  const atTop = controls.filter(({ rect }) => rect!.y + rect!.height <= margin);
  const atBottom = controls.filter(({ rect }) => rect!.y >= viewport.height - margin);
  const areSideBySide = (tabs: UiElement[]) =>
    tabs.length >= MIN_TABS &&
    tabs.slice(1).every((tab, i) => isLevel(tab.rect, tabs[i].rect) && tab.rect!.x !== tabs[i].rect!.x);
  return [atTop, atBottom].filter(areSideBySide).flat();
}

function isNamedBar(element: UiElement, features: Features[], viewport?: Rect): boolean {
  if (element.children.length === 0) return false;
  if (element.rect && viewport && element.rect.height > viewport.height * MAX_BAR_HEIGHT) return false;
  return isBar(element) || (isRowSized(element) && features[element.node].ids.some(({ key }) => BAR_ID.test(key)));
}

/** Returns the dialog that is in front, if there is one. */
export function findDialog({ elements, platform }: Screen): UiElement | undefined {
  const [top] = elements;
  // A driver that lists only the active window gives a dialog as a top element that does not touch the screen's edge.
  const floats = !platform.listsOffscreen && top?.rect !== undefined && top.rect.x > 0 && top.rect.y > 0;
  return elements.findLast(({ region, visible }) => region === "modal" && visible) ??
    (floats && top.parent && top.children.length > 0 ? top : undefined);
}

function findTitles(screen: Screen, bars: UiElement[]): Pick<Chrome, "title" | "topText"> {
  const features = featuresOf(screen);
  const findStaticText = (elements: UiElement[]) =>
    elements.map(({ node }) => features[node]).find(({ kind, labels }) => kind === "static" && labels.length > 0)
      ?.labels[0].field.value;
  const findInside = (container?: UiElement) => container && findStaticText(subtreeOf(screen, container));
  const isAtTop = ({ rect }: UiElement) => rect && screen.viewport && rect.y < screen.viewport.height * MAX_BAR_HEIGHT;
  return {
    title: findInside(findDialog(screen)) ?? findPageTitle(screen.all) ?? findInside(bars.find(isAtTop)),
    topText: findStaticText(screen.elements.filter(isAtTop)),
  };
}

export const chromeOf: (screen: Screen) => Chrome = perScreen((screen) => {
  const features = featuresOf(screen);
  const barAround: Chrome["barAround"] = [];
  const bars: UiElement[] = [];
  const tabs = new Set<UiElement>();
  for (const element of screen.all) {
    const outer = element.parent && barAround[element.parent.node];
    if (!outer && (tabs.has(element) || isNamedBar(element, features, screen.viewport))) bars.push(element);
    barAround.push(outer ?? (bars.at(-1) === element || SYSTEM_REGIONS.has(element.region) ? element : undefined));
    for (const tab of findUnnamedTabs(element, features, screen.viewport)) tabs.add(tab);
  }
  const selected = bars.flatMap((bar) => subtreeOf(screen, bar)).find(({ selected }) => selected);
  return { barAround, ...findTitles(screen, bars), selectedTab: selected && subtreeLabels(screen)[selected.node] };
});
