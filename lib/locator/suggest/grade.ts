import { uniqueBy } from "../../core/collections.ts";
import { type Risk, type Tier, TIERS } from "../../core/locator.ts";
import { COST_LIMIT } from "./costs.ts";

/** How durable a locator, or one part of a locator, is. */
export interface Grade {
  tier: Tier;
  /** Orders locators within a tier; lower is better. */
  cost: number;
  /** The value will have changed by the next run, as a clock's has. Such a locator ranks below a position. */
  isVolatile?: boolean;
  risks: Risk[];
}

/** Larger than any sum of costs, so that the tier always decides before the cost. */
const TIER_GAP = 10_000;

export const stable = (cost: number, ...risks: Risk[]): Grade => ({ tier: "stable", cost, risks });
export const text = (cost: number, ...risks: Risk[]): Grade => ({ tier: "text", cost, risks });
export const position = (cost: number, ...risks: Risk[]): Grade => ({ tier: "position", cost, risks });

/** Turns a grade into one number for sorting. Lower is better. */
export function computeRank({ tier, cost, isVolatile }: Grade): number {
  return (isVolatile ? TIERS.length : TIERS.indexOf(tier)) * TIER_GAP + cost;
}

export const byRank = (a: { grade: Grade }, b: { grade: Grade }): number => computeRank(a.grade) - computeRank(b.grade);

/** True if the grade is good enough to build another locator on. */
export const isSound = ({ isVolatile, cost }: Grade): boolean => !isVolatile && cost < COST_LIMIT.sound;

/** Grades a locator from its parts: it has the tier of the weakest part, the sum of the costs, and all the risks. */
export function combineGrades(...grades: Grade[]): Grade {
  const { tier, isVolatile, risks } = grades.reduce((a, b) => computeRank(b) > computeRank(a) ? b : a);
  const cost = grades.reduce((sum, grade) => sum + grade.cost, 0);
  const all = [...risks, ...grades.flatMap((grade) => grade.risks)];
  return { tier, isVolatile, cost, risks: uniqueBy(all, ({ code }) => code) };
}
