import { unchecked } from "./problems.ts";

/**
 * The outcome of a test on one element: yes, no, or the reason that the source cannot tell. A doubt matters only when
 * the other tests leave the element in, so it is carried along and not thrown at once.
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

export function certain(answer: Answer): boolean {
  if (typeof answer === "string") throw unchecked(answer);
  return answer;
}

function combine<T>(items: T[], test: (item: T) => Answer, decisive: boolean): Answer {
  let result: Answer = !decisive;
  for (const item of items) {
    const answer = test(item);
    if (answer === decisive) return decisive;
    if (typeof answer === "string") result = answer;
  }
  return result;
}
