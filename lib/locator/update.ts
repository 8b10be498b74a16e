// Brings a locator's values up to date, by following each element that it names from the baseline to the present screen.
import { matchElement } from "../compare/elements.ts";
import { findControl, isRowSized } from "../compare/features.ts";
import { isSameText } from "../compare/texts.ts";
import { type Field, MASK, type UiElement } from "../core/element.ts";
import type { Locator } from "../core/locator.ts";
import { attrOf, type Screen, subtreeOf } from "../screen/screen.ts";
import { classifyClause } from "./clause_kind.ts";
import { lookupOf } from "./match/lookup.ts";
import { parseQuery } from "./match/match.ts";
import { applyEdits, type Edit } from "./match/shared/parsed_query.ts";
import { findSource, isWebText, passesTolerantly, type TextTest } from "./text_tests.ts";

/** One element in two versions of its screen. */
export interface ElementUpdate {
  old: UiElement;
  baseline: Screen;
  now: UiElement;
  screen: Screen;
}

function follow(source: UiElement, { old, baseline, now, screen }: ElementUpdate): UiElement | undefined {
  return source === old ? now : matchElement(source, baseline, screen)?.element;
}

interface Text {
  source: UiElement;
  attr: string;
  value: string;
}

/** Lists the texts of an element's widget: those in the attribute that the test asked for, and the element's own, first. */
function listTexts(element: UiElement, asked: string, screen: Screen): Text[] {
  const outer = findControl(element) ?? element;
  const parts = new Set([element, ...[element, outer].filter(isRowSized).flatMap((each) => subtreeOf(screen, each))]);
  const isText = ({ kind, value }: Field) => kind !== "id" && value !== MASK;
  const texts = [...parts].flatMap((source) =>
    source.fields.filter(isText).map(({ attr, value }) => ({ source, attr, value }))
  );
  // A web element's text includes the text of its children.
  const whole = isWebText(asked) ? lookupOf(screen).valuesOf(element, asked).filter(Boolean) : [];
  const all = [...whole.map((value) => ({ source: element, attr: asked, value })), ...texts];
  return [...all.filter(({ attr }) => attr === asked), ...all.filter(({ attr }) => attr !== asked)];
}

/** Returns the test as it would be written today. Undefined if the element that it is about is gone or says nothing. */
export function updateTest(test: TextTest, update: ElementUpdate): TextTest | undefined {
  const source = follow(test.source, update);
  if (!source || test.kind !== "text" || test.comparison === "pattern") return source && { ...test, source };
  const texts = listTexts(source, test.attr, update.screen);
  const same = texts.find(({ value }) => passesTolerantly(test, value));
  if (same && test.comparison === "part") {
    const at = same.value.toLowerCase().indexOf(test.value.toLowerCase());
    return { ...test, ...same, value: same.value.slice(at, at + test.value.length) };
  }
  if (same) return { ...test, ...same };
  // A text that the widget had before as well, such as its subtitle, is not what the tested text has become.
  const before = listTexts(test.source, test.attr, update.baseline);
  const changed = texts.find(({ value }) => !before.some((text) => isSameText(text.value, value)));
  return changed && { ...test, ...changed };
}

/** Returns the edits that give the ids and types in a query the values that their elements have today. */
async function updateIdsAndTypes(locator: Locator, tests: TextTest[], update: ElementUpdate): Promise<Edit[]> {
  const { old, baseline, screen } = update;
  const clauses = (await parseQuery(locator, baseline))?.steps.flatMap(({ clauses }) => clauses) ?? [];
  return clauses.flatMap((clause) => {
    const { test } = clause;
    const isIdOrType = ["name", "type"].includes(classifyClause(clause, baseline)) &&
      !tests.some((each) => each.clause?.at === clause.at);
    const source = isIdOrType && test?.comparison === "equals" && findSource(test, old, baseline);
    const present = source && follow(source, update);
    const [value] = present ? lookupOf(screen).valuesOf(present, test.attr) : [];
    return test && value && value !== test.value ? test.respell(test.attr, value) ?? [] : [];
  });
}

/** Returns versions of the locator with today's values, the least edited first. `updated` parallels `tests`. */
export async function updateLocator(
  locator: Locator,
  tests: TextTest[],
  updated: TextTest[],
  update: ElementUpdate,
): Promise<Locator[]> {
  if (tests.length === 0) return [];
  const { using } = locator;
  if (!tests[0].clause) {
    const [{ attr, value }] = updated;
    return isWebText(attr) || attr === attrOf(update.screen, using) ? [{ using, value }] : [];
  }
  const textEdits = updated.flatMap(({ kind, attr, value, clause }, i) =>
    kind === "text" && (attr !== tests[i].attr || value !== tests[i].value)
      ? clause!.test!.respell(attr, value) ?? []
      : []
  );
  const allEdits = [...textEdits, ...await updateIdsAndTypes(locator, tests, update)];
  return [textEdits, allEdits].map((edits) => ({ using, value: applyEdits(locator.value, edits) }));
}
