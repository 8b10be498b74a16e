import { unchecked } from "./problems.ts";

/**
 * The result of a test on one element: true, false, or a string that says why the page source cannot tell.
 *
 * An unknown result is passed on and not thrown at once, because another test may settle the matter: "unknown AND
 * false" is false.
 */
export type Answer = boolean | string;

export function allOf<T>(items: T[], test: (item: T) => Answer): Answer {
  return combine(items, test, false);
}

export function anyOf<T>(items: T[], test: (item: T) => Answer): Answer {
  return combine(items, test, true);
}

export function negate(answer: Answer): Answer {
  return typeof answer === "string" ? answer : !answer;
}

/** Returns a true or false answer. For an unknown answer, throws the `unchecked` problem. */
export function requireCertain(answer: Answer): boolean {
  if (typeof answer === "string") throw unchecked(answer);
  return answer;
}

/** One `decisive` answer settles the result: false for AND, and true for OR. */
function combine<T>(items: T[], test: (item: T) => Answer, decisive: boolean): Answer {
  let result: Answer = !decisive;
  for (const item of items) {
    const answer = test(item);
    if (answer === decisive) return decisive;
    if (typeof answer === "string") result = answer;
  }
  return result;
}
