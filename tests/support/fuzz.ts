import * as fc from "fast-check";

const ODD = [..."()[]{}<>'\"`\\$%#&@*|:;,.=+-/ \t\r\n\0é😀", "${", "<!--", "1e999", "-1", "constructor", "__proto__"];

/** A sample with a few stretches cut out, doubled, moved, or replaced by one of `words` or an odd character. */
export function damaged(sample, words = []) {
  const place = fc.nat(sample.length);
  const edit = fc.tuple(
    place,
    fc.nat(12),
    fc.oneof(fc.constantFrom("", ...ODD, ...words), fc.tuple(place, fc.nat(80))),
  );
  return fc.array(edit, { minLength: 1, maxLength: 6 }).map((edits) =>
    edits.reduce((text, [at, cut, put]) => {
      const inserted = typeof put === "string" ? put : sample.slice(put[0], put[0] + put[1]);
      return text.slice(0, at) + inserted + text.slice(at + cut);
    }, sample)
  );
}

/** FUZZ_RUNS and FUZZ_SEED turn the quick seeded run into a long or a different one. */
export function runs(quick) {
  return { numRuns: Number(Deno.env.get("FUZZ_RUNS") ?? quick), seed: Number(Deno.env.get("FUZZ_SEED") ?? 1) };
}
