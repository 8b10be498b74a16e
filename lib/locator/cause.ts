// The causes of a locator not finding one element, and the notes beside them. Each is a code with its facts; the wording
// is in report/text/locators/cause.ts.
import type { MatchEvidence } from "../compare/matchers.ts";
import type { TEXT_DIFFERENCES, TextDifference } from "../compare/texts.ts";
import type { Field, UiElement } from "../core/element.ts";
import { LocatorProblem } from "../core/errors.ts";
import type { Entrance, Locator, Using } from "../core/locator.ts";

/** How a value on the screen differs from the value that the locator asks for. */
export type Mismatch = "wrong_package" | (typeof TEXT_DIFFERENCES)[TextDifference]["cause"];

/** The input is not a locator that we can read. */
export type Unreadable =
  | { kind: "unreadable_code"; why: "variable" | "several" | "client query" | "curly quotes" | "no locator" }
  | { kind: "unknown_strategy" | "device_strategy"; name: string };

/** The locator cannot be run, either by the driver or by us. */
type Refusal =
  | { kind: "ref_unknown" | "empty" | "empty_value" | "too_long" | "scrolls" | "or_in_argument" }
  /** `detail` is a parser's or the driver's own message. */
  | { kind: "syntax" | "beyond_source" | "too_costly" | "driver_refused"; detail: string }
  | { kind: "unsupported_strategy"; using: Using; platform: string; known: Using[] }
  | { kind: "driver_only"; using: Using }
  | { kind: "excluded_attribute"; attr: string };

/** The locator is at fault. */
type Mistake =
  | { kind: Mismatch | "driver_differs"; real: Field }
  | { kind: "wrong_attribute"; asked?: string; real: Field }
  | { kind: "unknown_attribute"; attr: string }
  /** `isAnother` is true when the value in the attribute `isIn` only resembles the value asked for. */
  | { kind: "wrong_strategy"; using: Using; looksAt?: string; isIn?: string; isAnother?: boolean }
  | { kind: "wrong_language"; using: Using; meant?: Using }
  | { kind: "bare_id"; lookedFor?: string }
  | { kind: "wrong_type_name"; wanted: string; real: string }
  | { kind: "wrong_type"; wanted: string; real?: string }
  | { kind: "wrong_flag"; attr: string; wanted: string; real: string }
  | { kind: "index_per_parent"; index: number }
  | { kind: "index_too_high"; index: number; first: number; count: number }
  | { kind: "failing_clause"; clause: string; rest: number; real?: string }
  | { kind: "failing_step"; step: string; reached: number }
  | { kind: "path_changed"; steps: number; edits: number }
  | { kind: "above_root"; steps: number }
  | { kind: "missing_at"; attr: string }
  | { kind: "wrong_keyword_case"; written: string; real: string }
  | { kind: "placeholder"; placeholder: string }
  | { kind: "index_zero" | "wrong_root" | "not_a_child" | "css_as_text" };

/** The screen does not offer the element. */
type Absence =
  | { kind: "absent"; value?: string }
  | { kind: "absent_type"; type: string }
  | { kind: "other_app"; front: string; expected?: string; title?: string }
  | { kind: "dialog"; title?: string }
  /** With `inside`, the locator does match in a frame or shadow root. */
  | { kind: "frame"; id?: string; inside?: Entrance["into"] }
  | MergedChildren
  | { kind: "text_changed"; from: string; to: string }
  | { kind: "now_disabled" | "now_hidden" | "toast" }
  | { kind: "ref_gone" | "changed" | "other_screen" | "no_structure" | "hidden" | "web_view" | "needs_scroll" };

export interface MergedChildren {
  kind: "merged_children";
  row: UiElement;
  real: Field;
  /** True when the row's label starts with the text asked for, so that the row itself may be the element meant. */
  isTitle: boolean;
}

export type Cause = Unreadable | Refusal | Mistake | Absence;

/** Why we are sure of the element that a repair or a text change names. */
export interface Evidence {
  kind: MatchEvidence | "tolerated";
}

/** Where a driver's XPath departs from what its author probably expects. */
export type XPathQuirk =
  | `${"below" | "skips" | "needs"}_top`
  | `boolean_${"by_value" | "by_presence"}`
  | `${"unsearched" | "unspelled"}_attribute`
  | `${"new" | "reversed"}_axis`
  | ("new_function" | "bare_text" | "string_order" | "wrapper" | "no_text_nodes" | "foreign_tag")
  | ("replaced" | "not_elements");

export type Note =
  | { kind: "not_a_locator" | "cut_short" | "unsure_match" | "no_match" | "no_replacement" | "other_element" }
  | { kind: "read_as"; locator: Locator }
  | { kind: "no_guide"; count: number }
  | { kind: "unknown_type"; lookedFor: string }
  | { kind: "xpath_quirk"; quirk: XPathQuirk; about: string; dialect: string }
  | { kind: "judged_by_driver"; because: Cause[] }
  | {
    kind: "not_sent";
    why: "large_screen" | "implicit_wait" | "out_of_time" | "slow_xpath" | "spoils_handles";
    waitMs?: number;
  };

export interface Diagnosis {
  /** The main cause comes first. */
  causes: Cause[];
  /** The elements that the locator may have been meant for, best first. */
  closest: UiElement[];
  /** The only element that the locator can mean, if its mistakes are all tolerated ones. */
  sure?: UiElement;
  /** The same locator with one mistake fixed. It finds `closest[0]` and no other element. */
  corrected?: Locator;
}

/** A locator that cannot be run on the page source, for a reason other than a parser's error. */
export class CodedProblem extends LocatorProblem {
  constructor(kind: LocatorProblem["kind"], readonly reason: Cause) {
    super(kind, reason.kind);
  }
}

export function causeOf(problem: LocatorProblem): Cause {
  const kind = ({ invalid: "syntax", unchecked: "beyond_source", costly: "too_costly" } as const)[problem.kind];
  return problem instanceof CodedProblem ? problem.reason : { kind, detail: problem.message };
}
