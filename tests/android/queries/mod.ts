import * as fc from "fast-check";
import { descendants, selfAndDescendants } from "../../driver/tree.ts";
import { APP_ID } from "../../support/apps.ts";
import { readSource } from "../saved_source.ts";
import { NAMES, pick, rarely } from "./pieces.ts";
import { cssFor, uiSelectorFor } from "./ui_selector.ts";
import { xpathFor } from "./xpath.ts";

function plainFor({ attrs }) {
  const id = attrs["resource-id"] || "nothing";
  const values = [["id", id], ["id", id.replace(`${APP_ID}:id/`, "")], ["class name", attrs.class], [
    "class name",
    attrs.class.replace("android.widget", ""),
  ], ["accessibility id", attrs["content-desc"] || "nothing"]];
  return pick(...values.map(([using, value]) => ({ using, value })));
}

/** Seeded queries about the elements of a page source, each as { using, value }. */
export function queriesFor(source, { numRuns, seed }) {
  const root = readSource(source);
  for (const parent of selfAndDescendants(root)) parent.children.forEach((child) => child.parent = parent);
  const nodes = descendants(root);
  const named = nodes.filter(({ attrs }) => NAMES.some((name) => attrs[name]));
  const queries = rarely(5, pick(...named.length ? named : nodes), pick(...nodes)).chain((node) =>
    pick(...descendants(node.parent.parent ?? root)).chain((other) =>
      fc.oneof(
        { weight: 14, arbitrary: xpathFor(node, other).map((value) => ({ using: "xpath", value })) },
        { weight: 7, arbitrary: uiSelectorFor(node, other).map((value) => ({ using: "-android uiautomator", value })) },
        { weight: 1, arbitrary: plainFor(node) },
        { weight: 1, arbitrary: cssFor(node).map((value) => ({ using: "css selector", value })) },
      )
    )
  );
  return fc.sample(fc.noBias(queries), { numRuns, seed });
}
