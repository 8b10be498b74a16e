import * as fc from "fast-check";

const SPECIAL_TEXTS = [
  ..."()[]{}<>'\"`\\$%#&@*|:;,.=+-/ \t\r\n\0é😀",
  "${",
  "<!--",
  "1e999",
  "-1",
  "constructor",
  "__proto__",
];

/**
 * Generates variants of `sample` with one to six random edits. An edit removes up to 12 characters, and may insert one
 * of `words`, a special character, or a copy of another part of the sample.
 */
export function damaged(sample, words = []) {
  const position = fc.nat(sample.length);
  const edit = fc.tuple(
    position,
    fc.nat(12),
    fc.oneof(fc.constantFrom("", ...SPECIAL_TEXTS, ...words), fc.tuple(position, fc.nat(80))),
  );
  return fc.array(edit, { minLength: 1, maxLength: 6 }).map((edits) =>
    edits.reduce((text, [at, cut, insertion]) => {
      const inserted = typeof insertion === "string"
        ? insertion
        : sample.slice(insertion[0], insertion[0] + insertion[1]);
      return text.slice(0, at) + inserted + text.slice(at + cut);
    }, sample)
  );
}

/** Returns fast-check's options. Set FUZZ_RUNS for a longer run, or FUZZ_SEED for different inputs. */
export function runs(defaultCount) {
  return { numRuns: Number(Deno.env.get("FUZZ_RUNS") ?? defaultCount), seed: Number(Deno.env.get("FUZZ_SEED") ?? 1) };
}
