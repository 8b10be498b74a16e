// Our regex engine is linear, but the devices' engines backtrack. A pattern that would hang them must be refused
// here, or a local hit would be sent on for confirmation. This is a heuristic for the known explosive shapes.
import { cached } from "../../../core/collections.ts";

/** One piece of a pattern: a quoted run, an escape, a class, a group opening, a quantifier or a character. */
export const REGEX_TOKEN =
  /\\Q[^]*?(?:\\E|$)|\\[pPx]\{[^}]*\}|\\u[\da-fA-F]{4}|\\[^]|\[\^?\]?(?:\\[^]|[^\]\\])*\]|\(\?[a-zA-Z-]*\)|\((?:\?(?:[a-zA-Z-]*:|<?[=!]|>|P?<\w+>))?|(?:[*+?]|\{\d+(?:,\d*)?\})[?+]?|[^]/gu;

const MAX_WILDCARDS = 8;
const MAX_SAFE_REPEATS = 4;
const MAX_COMPARISONS = 20_000;
const SAMPLES = [...Array.from({ length: 128 }, (_, code) => String.fromCharCode(code)), "é", "中"];

interface Atom {
  source: string;
  /** It can match a varying number of characters. */
  varies: boolean;
}

/** The alternatives of a group, with inner groups flattened. */
type Branches = Atom[][];

export function mayBacktrackBadly(tokens: string[]): boolean {
  const overlap = overlapTest();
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
      if (hasTwinBranches(closed, overlap)) { for (const atom of closed.flat()) atom.varies = true; }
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
  return group.some(lacksSeparator) || hasTwinBranches(group, overlap);
}

function hasTwinBranches(group: Branches, overlap: Overlap): boolean {
  const startAlike = (a: Atom[], b: Atom[]): boolean => a.every((atom, i) => i >= b.length || overlap(atom, b[i]));
  return group.some((a, i) => group.slice(i + 1).some((b) => startAlike(a, b)));
}

/** Whether two atoms can match the same character. When in doubt, or after too much work, they can. */
function overlapTest(): Overlap {
  const known = new Map<string, Set<string>>();
  let comparisons = 0;
  const charactersOf = ({ source }: Atom) => cached(known, source, () => new Set(samplesMatching(source)));
  return (a, b) =>
    a.source === b.source || ++comparisons > MAX_COMPARISONS || !charactersOf(a).isDisjointFrom(charactersOf(b));
}

function samplesMatching(atom: string): string[] {
  if (!/^[.[\\]/.test(atom)) return [atom];
  try {
    // One atom against one character cannot backtrack.
    const pattern = new RegExp(atom, /\\p/i.test(atom) ? "u" : "");
    return SAMPLES.filter((sample) => pattern.test(sample));
  } catch {
    return SAMPLES;
  }
}
