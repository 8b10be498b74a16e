// Runs an XPath as the screen's driver would, and returns the elements in document order.
//
// 1. Parse the query in the driver's dialect (`parse.ts`, `dialect.ts`).
// 2. Refuse it if it would stall the device (`cost.ts`), or if the source cannot predict the driver's answer
//    (`unpredictable.ts`).
// 3. Evaluate it on the tree that the driver's engine sees (`document.ts`, `evaluate.ts`).
//
// For example, `preceding-sibling::*[1]` is the nearest earlier sibling on iOS, but the farthest on Android.
//
// The evaluator is our own because fontoxpath has no 1.0 mode, and the `xpath` package is quadratic on sibling axes and
// miscounts emoji. Neither can give Android's answers.
import type { UiElement } from "../../../core/element.ts";
import type { Screen } from "../../../screen/screen.ts";
import type { Note } from "../../cause.ts";
import { invalidAt, unlessRefused } from "../shared/problems.ts";
import { withPatternCheck } from "../shared/regex.ts";
import type { Expr } from "./ast.ts";
import { refuseNestedScans } from "./cost.ts";
import { resolveDialect } from "./dialect.ts";
import { documentOf, type XDocument, type XNode } from "./document.ts";
import { Evaluation } from "./evaluate.ts";
import { parseOrReuse } from "./query.ts";
import { findQuirks } from "./quirks.ts";
import { refuseRewritten, refuseUnpredictable } from "./unpredictable.ts";

export { parsed } from "./clauses.ts";

export interface FailingStep {
  /** The text of the first step that selects nothing, including the slashes before it. */
  step: string;
  /** The elements that the steps before it select. */
  reached: UiElement[];
}

export function find(query: string, screen: Screen): UiElement[] {
  return withPatternCheck(query, () => select(query, screen));
}

function select(query: string, screen: Screen): UiElement[] {
  const { expr, evaluation, document } = prepare(query, screen);
  const nodes = evaluation.select(expr);
  const nonElement = nodes.find((node) => node.kind === "attribute" || node.kind === "text");
  // Android's engine silently drops attribute and text nodes from the result. Other engines report an error.
  if (nonElement && !resolveDialect(query, screen).isMeasured) {
    const at = expr.kind === "path" ? expr.steps.at(-1)!.at : 0;
    throw invalidAt(at, `this selects ${nonElement.kind} nodes, and a locator must select elements. Move it into […]`);
  }
  return toElements(nodes, document);
}

/** Returns a note for each way in which this driver runs the query differently than expected. Never throws. */
export function quirksOf(query: string, screen: Screen): Note[] {
  const dialect = resolveDialect(query, screen);
  return unlessRefused(() => findQuirks(parseOrReuse(query, dialect, screen), screen, dialect)) ?? [];
}

/**
 * Finds the step at which a path stops matching. Returns undefined if the path matches, or if its first step already
 * fails. Never throws.
 */
export function firstFailingStep(query: string, screen: Screen): FailingStep | undefined {
  return unlessRefused(() => {
    const { expr, evaluation, document } = prepare(query, screen);
    const failure = (at: number, end: number, nodes: XNode[]): FailingStep => ({
      step: query.slice(at, end).trim(),
      reached: toElements(nodes, document),
    });
    const search = (part: Expr): FailingStep | undefined => {
      if (part.kind === "filter") {
        const base = evaluation.select(part.base);
        if (base.length === 0) return search(part.base);
        return evaluation.select(part).length === 0 ? failure(part.baseEnd, part.end, base) : undefined;
      }
      if (part.kind !== "path") return undefined;
      const { from, steps } = part;
      let nodes = typeof from === "string" ? [document[from]] : evaluation.select(from);
      if (nodes.length === 0) return search(from as Expr);
      let reached = nodes;
      for (const step of steps) {
        nodes = evaluation.step(step, nodes);
        if (nodes.length === 0) return step.at > part.at ? failure(step.at, step.end, reached) : undefined;
        // Skip the implicit step that `//` stands for, which has no text in the query.
        if (step.end > step.at) reached = nodes;
      }
    };
    return search(expr);
  });
}

function prepare(query: string, screen: Screen): { expr: Expr; evaluation: Evaluation; document: XDocument } {
  refuseRewritten(query, screen);
  const dialect = resolveDialect(query, screen);
  const xpath = parseOrReuse(query, dialect, screen);
  refuseNestedScans(xpath.expr, screen.all.length);
  refuseUnpredictable(xpath, screen, dialect);
  const document = documentOf(screen);
  return { expr: xpath.expr, document, evaluation: new Evaluation(xpath, document, dialect) };
}

function toElements(nodes: XNode[], { neverReturned }: XDocument): UiElement[] {
  return nodes.map((node) => node.element).filter((element): element is UiElement =>
    !!element && element !== neverReturned
  );
}
