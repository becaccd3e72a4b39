import { distance } from "fastest-levenshtein";

const LONGEST_COMPARED = 200;

/** Two swapped letters are one slip but two edits, which would be too many for a short word. */
const lettersOf = (word: string): string => [...word].sort().join("");

/** The options that `word` could be a slip for, nearest first. */
export function nearMatches(word: string, options: Iterable<string>): string[] {
  const wanted = word.slice(0, LONGEST_COMPARED).toLowerCase();
  const allowed = wanted.length <= 3 ? 1 : Math.max(2, Math.floor(wanted.length / 3));
  const matches: { option: string; edits: number }[] = [];
  for (const option of options) {
    const candidate = option.toLowerCase();
    const overlaps = wanted.length > 2 && (candidate.includes(wanted) || wanted.startsWith(candidate));
    if (!overlaps && Math.abs(candidate.length - wanted.length) > allowed) continue;
    const edits = distance(wanted, candidate);
    if (overlaps || edits <= allowed || (edits === 2 && lettersOf(wanted) === lettersOf(candidate)))
      matches.push({ option, edits });
  }
  return matches.sort((a, b) => a.edits - b.edits).map(({ option }) => option);
}

/** `; did you mean "power_w"?`, or nothing when no option is near. */
export function didYouMean(word: string, options: Iterable<string>): string {
  const [nearest] = nearMatches(word, options);
  return nearest === undefined ? "" : `; did you mean "${nearest}"?`;
}
