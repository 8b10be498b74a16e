// Changes the strategy in a name such as `By.id` or `MobileBy.ID`, in the style of the file that the name is in.
//
// Example: to change `By.id("help")` to an accessibility id in Java, the edits write `AppiumBy.accessibilityId`,
// and add an import of `AppiumBy` if the file has none.
import type { Using } from "../../core/locator.ts";
import type { Edit } from "../../locator/match/shared/parsed_query.ts";
import { type Name, sourceOf } from "./model.ts";

/** What one client calls its classes of strategies, and how a file imports them. */
export interface ByClasses {
  /** Returns the class and the member for a strategy, such as `AppiumBy.ID`. `owner` is the class in use now. */
  spell(using: Using, owner: Name): string;
  /** The strategies for which Selenium's own `By` works on every driver. */
  inPlainBy: Using[];
  /** Returns a pattern that matches a file that already imports the class. */
  imported(className: string): RegExp;
  /** Returns the statement that imports the class. */
  importOf(className: string): string;
  /** Matches the import before which a new import is inserted. */
  firstImport: RegExp;
}

/** Returns undefined when the name is no member of a `By` class, or when the needed class cannot be imported. */
export function changeFactoryStrategy(name: Name, using: Using, byClasses: ByClasses): Edit[] | undefined {
  const { of: owner } = name;
  if (owner?.kind !== "name" || !/^(Appium|Mobile)?By$/.test(owner.name)) return undefined;
  const [className, member] = byClasses.spell(using, owner).split(".");
  const memberEdit = { at: name.at, end: name.end, text: member };
  // Appium's classes inherit from Selenium's `By`, so they have all its members.
  const ownerHasMember = owner.name === className || className === "By" ||
    (owner.name === "By" && byClasses.inPlainBy.includes(using));
  if (ownerHasMember) return [memberEdit];
  // In a full name such as `org.openqa.selenium.By`, the package would have to change too.
  if (owner.of) return undefined;

  const edits = [{ at: owner.at, end: owner.end, text: className }, memberEdit];
  const { text, lineEnd } = sourceOf(name);
  if (byClasses.imported(className).test(text)) return edits;
  const at = byClasses.firstImport.exec(text)?.index;
  return at === undefined ? undefined : [{ at, end: at, text: byClasses.importOf(className) + lineEnd }, ...edits];
}
