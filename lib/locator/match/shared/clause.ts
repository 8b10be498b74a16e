import { roleOfType } from "../../../platform/roles.ts";

/** One test of a query, in the same terms for every language. With no `value`, it asks only that `attr` exists. */
export interface Clause {
  attr?: string;
  value?: string;
}

/** All that can be read of a query that does not parse: its strings, but for the names of types. */
export function quotedValues(query: string): Clause[] {
  return [...query.matchAll(/"((?:\\"|[^"])*)"|'([^']*)'/g)]
    .map(([, double, single]) => ({ value: double?.replaceAll('\\"', '"') ?? single }))
    .filter(({ value }) => roleOfType(value) === value || !/^[A-Z]\w+$/.test(roleOfType(value)));
}
