// The text and the JSON that the `lint` command prints for one screen.
import { indent, plural, quoteShort } from "../../../core/text.ts";
import type { View } from "../../../screen/refs.ts";
import type { LintIssue } from "../../../audit/lint.ts";
import { lineInRow } from "../screen/tree.ts";

const HEADINGS: Record<LintIssue["code"], string> = {
  no_name: "No name for a screen reader",
  shared_id: "An id shared outside a list",
  no_stable_locator: "No stable locator",
};

function describeFlaw(flaw: LintIssue, view: View): string[] {
  const controls = flaw.controls.map((control) => lineInRow(view, control));
  return flaw.code === "shared_id" ? [quoteShort(flaw.id), ...controls.map(indent)] : controls;
}

export function lintLines(source: string, flaws: LintIssue[], view: View): string[] {
  const groups = [...Map.groupBy(flaws, ({ code }) => code)];
  const needsIds = flaws.some(({ code }) => code !== "no_name");
  return [
    `${source}: ${flaws.length > 0 ? plural(flaws.length, "problem") : "no problem"}`,
    ...groups.flatMap(([code, group]) => [
      `${HEADINGS[code]} (${group.length}):`,
      ...group.flatMap((flaw) => describeFlaw(flaw, view)).map(indent),
    ]).map(indent),
    ...needsIds ? [indent(`To give a control its own id: ${view.screen.platform.locators.testIdAdvice}`)] : [],
  ];
}

export function lintIssueJson(source: string, flaw: LintIssue, view: View): object {
  return {
    source,
    kind: flaw.code,
    id: "id" in flaw ? flaw.id : undefined,
    nodes: flaw.controls.map(({ node }) => node),
    controls: flaw.controls.map((control) => lineInRow(view, control)),
  };
}
