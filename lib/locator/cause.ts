// Why a locator does not find one element, and what else its author should know, as codes with their facts.
import type { Field, UiElement } from "../core/element.ts";
import { LocatorProblem } from "../core/errors.ts";
import type { Using } from "../core/locator.ts";

/** How a value on the screen differs from the one asked for. */
export type Mismatch = "attribute" | "package" | "case" | "spacing" | "accents" | "number" | "typo" | "part" | "value";

export type Cause =
  | { kind: "ref_gone" | "ref_unknown" | "empty" | "empty_value" | "too_long" | "scrolls" }
  | { kind: "absent"; value?: string }
  | { kind: "no_structure" | "css_as_text" | "hidden" | "flag_case" }
  /** `detail` is a parser's or the driver's own message. */
  | { kind: "syntax" | "beyond_source" | "too_costly" | "driver_refused"; detail: string }
  | { kind: "unsupported_strategy"; using: Using; platform: string; known: Using[] }
  | { kind: "driver_only"; using: Using }
  | { kind: "excluded_attribute" | "unknown_attribute"; attr: string }
  | { kind: `wrong_${Mismatch}`; wanted: string; real: Field }
  | { kind: "wrong_strategy"; using: Using; looksAt?: string; isIn?: string }
  | { kind: "bare_id"; lookedFor?: string }
  | { kind: "partial_type" | "type_as_class"; using: Using; attr?: string; real: string }
  | { kind: "type_name"; wanted: string; real: string }
  | { kind: "index_too_high"; index: number; count: number }
  | { kind: "failing_step"; step: string; reached: number }
  | { kind: "elsewhere"; real: Field; holder: UiElement };

/** Where a driver's XPath departs from what its author probably expects. */
export type XPathQuirk =
  | `${"below" | "skips" | "needs"}_top`
  | `boolean_${"by_value" | "by_presence"}`
  | `${"unsearched" | "unspelled"}_attribute`
  | `${"new" | "reversed"}_axis`
  | ("new_function" | "string_order" | "wrapper" | "no_text_nodes" | "foreign_tag");

export type Note =
  | { kind: "not_a_locator" | "counterpart" | "no_counterpart" | "other_element" }
  | { kind: "no_guide"; count: number }
  | { kind: "unknown_type"; lookedFor: string }
  | { kind: "xpath_quirk"; quirk: XPathQuirk; about: string; dialect: string }
  | { kind: "judged_by_driver"; because: Cause[] }
  | { kind: "not_sent"; why: "large_screen" | "implicit_wait" | "out_of_time" | "slow_xpath"; waitMs?: number };

export interface Diagnosis {
  /** The main one first. */
  causes: Cause[];
  closest: UiElement[];
}

/** A locator with no local answer, for a reason that is no parser's. */
export class CodedProblem extends LocatorProblem {
  constructor(kind: LocatorProblem["kind"], readonly reason: Cause) {
    super(kind, reason.kind);
  }
}

export function causeOf(problem: LocatorProblem): Cause {
  const kind = ({ invalid: "syntax", unchecked: "beyond_source", costly: "too_costly" } as const)[problem.kind];
  return problem instanceof CodedProblem ? problem.reason : { kind, detail: problem.message };
}
