// Changing a client's name for a strategy, such as `By.id`, in the way of the file that it stands in.
import type { Using } from "../../core/locator.ts";
import type { Edit } from "../../locator/match/shared/parsed_query.ts";
import { type Name, sourceOf } from "./model.ts";

export interface ByClasses {
  /** `Class.member`. */
  spell(using: Using, owner: Name): string;
  /** What Selenium's `By` can do on any driver. */
  inPlainBy: Using[];
  /** Matches a file that can already name Appium's class. */
  imported(name: string): RegExp;
  importOf(name: string): string;
  /** Matches an import that a new one may stand before. */
  firstImport: RegExp;
}

export function changeFactoryStrategy(name: Name, using: Using, byClasses: ByClasses): Edit[] | undefined {
  const { of: owner } = name;
  if (owner?.kind !== "name" || !/^(Appium|Mobile)?By$/.test(owner.name)) return undefined;
  const [wanted, member] = byClasses.spell(using, owner).split(".");
  const edit = { at: name.at, end: name.end, text: member };
  const { text, lineEnd } = sourceOf(name);
  if (owner.name === wanted || (owner.name === "By" && byClasses.inPlainBy.includes(using))) return [edit];
  // Appium's classes inherit from Selenium's.
  if (wanted === "By") return [edit];
  if (owner.of) return undefined;
  const edits = [{ at: owner.at, end: owner.end, text: wanted }, edit];
  if (byClasses.imported(wanted).test(text)) return edits;
  const found = byClasses.firstImport.exec(text);
  if (!found) return undefined;
  return [{ at: found.index, end: found.index, text: byClasses.importOf(wanted) + lineEnd }, ...edits];
}
