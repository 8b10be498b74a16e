// XPath as each driver resolves it. The evaluator is our own because fontoxpath has no 1.0 mode, and the `xpath`
// package is quadratic on sibling axes and miscounts emoji; neither can give Android's answers.
import type { UiElement } from "../../../core/element.ts";
import type { Screen } from "../../../screen/screen.ts";
import type { Note } from "../../cause.ts";
import { invalidAt, unlessRefused } from "../shared/problems.ts";
import { guardingDevice } from "../shared/regex.ts";
import type { Expr } from "./ast.ts";
import { refuseCubic } from "./cost.ts";
import { dialectFor } from "./dialect.ts";
import { documentOf, type XDocument, type XNode } from "./document.ts";
import { Evaluation } from "./evaluate.ts";
import { parseOrReuse } from "./query.ts";
import { quirksIn } from "./quirks.ts";
import { refuseRewritten, refuseUnpredictable } from "./unpredictable.ts";

export { parsed } from "./clauses.ts";

export interface FailingStep {
  /** What follows the longest start of the query that still selects something, with its slashes. */
  step: string;
  reached: UiElement[];
}

export function find(query: string, screen: Screen): UiElement[] {
  return guardingDevice(query, () => select(query, screen));
}

function select(query: string, screen: Screen): UiElement[] {
  const { expr, evaluation, document } = prepare(query, screen);
  const nodes = evaluation.select(expr);
  const other = nodes.find((node) => node.kind === "attribute" || node.kind === "text");
  // A measured engine is known to drop them.
  if (other && !dialectFor(query, screen).isMeasured) {
    const at = expr.kind === "path" ? expr.steps.at(-1)!.at : 0;
    throw invalidAt(at, `this selects ${other.kind} nodes, and a locator must select elements. Move it into […]`);
  }
  return elementsOf(nodes, document);
}

/** Where this driver departs from what the author probably expects. Never throws. */
export function quirksOf(query: string, screen: Screen): Note[] {
  const dialect = dialectFor(query, screen);
  return unlessRefused(() => quirksIn(parseOrReuse(query, dialect, screen), screen, dialect)) ?? [];
}

/** Where a path that matches nothing goes wrong. Undefined when it matches, or fails at its first step. Never throws. */
export function firstFailingStep(query: string, screen: Screen): FailingStep | undefined {
  return unlessRefused(() => {
    const { expr, evaluation, document } = prepare(query, screen);
    const failure = (at: number, end: number, nodes: XNode[]): FailingStep => ({
      step: query.slice(at, end).trim(),
      reached: elementsOf(nodes, document),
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
        // The step that `//` stands for takes no room in the query.
        if (step.end > step.at) reached = nodes;
      }
    };
    return search(expr);
  });
}

function prepare(query: string, screen: Screen): { expr: Expr; evaluation: Evaluation; document: XDocument } {
  refuseRewritten(query, screen);
  const dialect = dialectFor(query, screen);
  const xpath = parseOrReuse(query, dialect, screen);
  refuseCubic(xpath.expr, screen.all.length);
  refuseUnpredictable(xpath, screen, dialect);
  const document = documentOf(screen);
  return { expr: xpath.expr, document, evaluation: new Evaluation(xpath, document, dialect) };
}

function elementsOf(nodes: XNode[], { unreturned }: XDocument): UiElement[] {
  return nodes.map((node) => node.element).filter((element): element is UiElement =>
    !!element && element !== unreturned
  );
}
