import type { Facts, SourceNode, UiElement } from "../core/element.ts";
import type { Rect } from "../core/geometry.ts";
import type { ControlRules } from "./control_rules.ts";

/** How to read a driver's source. */
export interface ElementRules {
  /** Explains to the reader of the tree which attribute each key stands for. */
  legend(appPackage?: string): string;
  /** A key that the driver fills with the label when the app sets nothing, so the tree does not repeat it. */
  impliedByLabel?: string;
  /** The root that drivers wrap around the real elements. */
  wrapper?: string;
  /** The tag that the live driver would give this node, where a saved dump uses another, such as adb's `node`. */
  liveTag?(node: SourceNode): string;
  describe(node: SourceNode): Facts;
  controls?: ControlRules;
  /** The drop-down that contains this option. An option has no position on the screen while its drop-down is closed. */
  pickerOf?(element: UiElement): UiElement | undefined;
  /** True for a panel that the toolkit draws over its siblings. */
  isDrawer?(element: UiElement): boolean;
  /** The app windows, topmost first, for a source that lists them in that order. */
  windowsOf?(root: UiElement): UiElement[];
  /** The visible area, in source coordinates. */
  viewport(root: SourceNode): Rect | undefined;
  /** True when the source includes elements beyond the right or bottom edge of the viewport. */
  listsOffscreen: boolean;
  /** The number of screenshot pixels in one unit of the source's coordinates, where that is fixed. */
  pixelsPerUnit?: number;
  /** An attribute of the kind `value` that describes a field and is not its content, such as `aria-expanded`. */
  remarkAttr?: string;
  /** Finds the app's package on a saved screen, which is needed to complete short ids. */
  appOf?(elements: SourceNode[]): string | undefined;
  /** True for a package of the system, which shows its dialogs and home screen over any app. */
  isSystemApp?(app: string): boolean;
  /** How the tree writes an attribute, such as `desc` for `content-desc`. */
  display?(attr: string, value: string, appPackage?: string): [key: string, value: string];
  /** Types that add nothing to a line, such as TextView, so the tree leaves them out. */
  plainRoles?: RegExp;
  /** True for a layout that has an id only because its toolkit gives nearly every layout one. */
  isScaffolding?(element: SourceNode): boolean;
  /** True for an id that the system sets on every screen and that says nothing about the app. */
  isBoilerplateId?(value: string): boolean;
}
