import type { Facts, SourceNode, UiElement } from "../core/element.ts";
import type { Rect } from "../core/geometry.ts";
import type { ControlRules } from "./control_rules.ts";

/** How to read a driver's source. */
export interface ElementRules {
  /** Tells the model which attribute each key of the tree is. */
  legend(appPackage?: string): string;
  /** A key that the driver fills with the label when the app sets nothing, so the tree does not repeat it. */
  impliedByLabel?: string;
  /** The root that drivers wrap around the real elements. */
  wrapper?: string;
  /** The tag that the live driver would give this node. */
  liveTag?(node: SourceNode): string;
  describe(node: SourceNode): Facts;
  controls?: ControlRules;
  /** The control whose list holds this choice, which has no place on the screen while the list is closed. */
  pickerOf?(element: UiElement): UiElement | undefined;
  /** True for a panel that the toolkit draws over its siblings. */
  isDrawer?(element: UiElement): boolean;
  /** The apps' windows, topmost first, where the source lists them so. */
  windowsOf?(root: UiElement): UiElement[];
  /** The visible area, in source coordinates. */
  viewport(root: SourceNode): Rect | undefined;
  /** The driver reports elements that lie past the viewport's far edges. */
  listsOffscreen: boolean;
  /** Screenshot pixels to one unit of the source, where that is fixed. */
  pixelsPerUnit?: number;
  /** An attribute of the kind `value` that remarks on a field, and is not its content. */
  remarkAttr?: string;
  /** The package that completes short ids on a saved screen. */
  appOf?(elements: SourceNode[]): string | undefined;
  /** True for a package of the system, which shows its dialogs and home screen over any app. */
  isSystemApp?(app: string): boolean;
  /** How the tree writes an attribute, such as `desc` for `content-desc`. */
  display?(attr: string, value: string, appPackage?: string): [key: string, value: string];
  /** Types that say nothing which the rest of the line does not, so the tree leaves them out. */
  plainRoles?: RegExp;
  /** True for a layout that has an id only because its toolkit gives nearly every layout one. */
  isScaffolding?(element: SourceNode): boolean;
  /** True for an id that the system sets on every screen and that says nothing about the app. */
  isBoilerplateId?(value: string): boolean;
}
