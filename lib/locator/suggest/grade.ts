import { uniqueBy } from "../../core/collections.ts";
import { type Risk, type Tier, TIERS } from "../../core/locator.ts";
import { BELOW } from "./costs.ts";

/** How durable a locator, or one part of it, is. A locator is as weak as its weakest part. */
export interface Grade {
  tier: Tier;
  /** Orders locators within a tier; lower is better. */
  cost: number;
  /** It will have changed by the next run, or the next second: ranked even after position. */
  fleeting?: boolean;
  risks: Risk[];
}

/** More than any sum of costs. */
const TIER_GAP = 10_000;

export const stable = (cost: number, ...risks: Risk[]): Grade => ({ tier: "stable", cost, risks });
export const text = (cost: number, ...risks: Risk[]): Grade => ({ tier: "text", cost, risks });
export const position = (cost: number, ...risks: Risk[]): Grade => ({ tier: "position", cost, risks });

export function rankOf({ tier, cost, fleeting }: Grade): number {
  return (fleeting ? TIERS.length : TIERS.indexOf(tier)) * TIER_GAP + cost;
}

export const byRank = (a: { grade: Grade }, b: { grade: Grade }): number => rankOf(a.grade) - rankOf(b.grade);

export const isSound = ({ fleeting, cost }: Grade): boolean => !fleeting && cost < BELOW.sound;

export function combine(...grades: Grade[]): Grade {
  const { tier, fleeting, risks } = grades.reduce((a, b) => rankOf(b) > rankOf(a) ? b : a);
  const cost = grades.reduce((sum, grade) => sum + grade.cost, 0);
  const all = [...risks, ...grades.flatMap((grade) => grade.risks)];
  return { tier, fleeting, cost, risks: uniqueBy(all, ({ code }) => code) };
}
