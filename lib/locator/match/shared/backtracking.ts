// Decides whether a regular expression could hang a device. Our engine takes linear time, but the devices' engines
// backtrack, and a locator that matches here may be sent to the device for confirmation.
//
// The input is the pattern's tokens. This is a heuristic, which looks for three known shapes:
// - A repeated group with a repeat inside it and no separator: `(a+)+`.
// - A repeated group whose alternatives can start with the same text: `(a|aa)*`.
// - More than `MAX_WILDCARDS` repeated dots: `.*a.*a.*a…`.
//
// For example, `([a-z]+ ?)*` is refused. `([0-9]+,)*` is accepted, because only a comma can end each repeat.
import { cached } from "../../../core/collections.ts";

/**
 * Matches one token of a pattern: a `\Q…\E` quotation, an escape, a character class, the opening of a group, a
 * quantifier or a character.
 */
export const REGEX_TOKEN =
  /\\Q[^]*?(?:\\E|$)|\\[pPx]\{[^}]*\}|\\u[\da-fA-F]{4}|\\[^]|\[\^?\]?(?:\\[^]|[^\]\\])*\]|\(\?[a-zA-Z-]*\)|\((?:\?(?:[a-zA-Z-]*:|<?[=!]|>|P?<\w+>))?|(?:[*+?]|\{\d+(?:,\d*)?\})[?+]?|[^]/gu;

const MAX_WILDCARDS = 8;
/** A counted repeat with a higher upper bound than this, such as `{20}`, is treated like `*`. */
const MAX_SAFE_REPEATS = 4;
const MAX_COMPARISONS = 20_000;
/** The characters that are tried to find out whether two atoms overlap. */
const SAMPLES = [...Array.from({ length: 128 }, (_, code) => String.fromCharCode(code)), "é", "中"];

/** A character, an escape or a character class. */
interface Atom {
  source: string;
  /** True if the atom can match a varying number of characters, as in `a+`. */
  varies: boolean;
}

/** The alternatives of a group, with inner groups flattened. */
type Branches = Atom[][];

export function mayBacktrackBadly(tokens: string[]): boolean {
  const overlap = createOverlapTest();
  const open: Branches[] = [[[]]];
  let closed: Branches | undefined;
  let wildcards = 0;
  for (const token of tokens) {
    const group = closed;
    const branch = open.at(-1)!.at(-1)!;
    closed = undefined;
    if (/^(?:[*+?]|\{\d)/.test(token)) {
      const repeats = /^[*+]|,\}/.test(token) || Number(/(\d+)\}/.exec(token)?.[1]) > MAX_SAFE_REPEATS;
      if (repeats && group && isAmbiguous(group, overlap)) return true;
      if (repeats && branch.at(-1)?.source === "." && ++wildcards > MAX_WILDCARDS) return true;
      if (!/^\{\d+\}/.test(token)) { for (const atom of group?.flat() ?? branch.slice(-1)) atom.varies = true; }
    } else if (token === "|") {
      open.at(-1)!.push([]);
    } else if (token === ")" && open.length > 1) {
      closed = open.pop()!;
      if (hasOverlappingBranches(closed, overlap)) { for (const atom of closed.flat()) atom.varies = true; }
      open.at(-1)!.at(-1)!.push(...closed.flat());
    } else if (token.startsWith("(")) {
      if (!token.endsWith(")")) open.push([[]]);
    } else {
      branch.push({ source: token, varies: false });
    }
  }
  return false;
}

type Overlap = (a: Atom, b: Atom) => boolean;

/** True when one text can be split into repeats of the group in several ways. */
function isAmbiguous(group: Branches, overlap: Overlap): boolean {
  const lacksSeparator = (branch: Atom[]): boolean => {
    const varying = branch.filter((atom) => atom.varies);
    return varying.length > 0 && branch.every((atom) => atom.varies || varying.some((other) => overlap(atom, other)));
  };
  return group.some(lacksSeparator) || hasOverlappingBranches(group, overlap);
}

function hasOverlappingBranches(group: Branches, overlap: Overlap): boolean {
  const startAlike = (a: Atom[], b: Atom[]): boolean => a.every((atom, i) => i >= b.length || overlap(atom, b[i]));
  return group.some((a, i) => group.slice(i + 1).some((b) => startAlike(a, b)));
}

/**
 * Creates a test of whether two atoms can match the same character. The test says yes for an atom that it cannot
 * compile, and for every pair after `MAX_COMPARISONS`.
 */
function createOverlapTest(): Overlap {
  const known = new Map<string, Set<string>>();
  let comparisons = 0;
  const charactersOf = ({ source }: Atom) => cached(known, source, () => new Set(listMatchingSamples(source)));
  return (a, b) =>
    a.source === b.source || ++comparisons > MAX_COMPARISONS || !charactersOf(a).isDisjointFrom(charactersOf(b));
}

function listMatchingSamples(atom: string): string[] {
  if (!/^[.[\\]/.test(atom)) return [atom];
  try {
    // One atom against one character cannot backtrack.
    const pattern = new RegExp(atom, /\\p/i.test(atom) ? "u" : "");
    return SAMPLES.filter((sample) => pattern.test(sample));
  } catch {
    return SAMPLES;
  }
}
