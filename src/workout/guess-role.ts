import type { Role } from "./model.ts";

const wholeWords = (words: string): RegExp => new RegExp(`(?<![\\p{L}\\p{N}])(?:${words})(?![\\p{L}\\p{N}])`, "iu");

// The first row that matches wins.
const ROLE_WORDS: [RegExp, Role][] = [
  [wholeWords("warm|warmup"), "warmup"],
  [wholeWords("cool|cooldown"), "cooldown"],
  [wholeWords("recover|recovery|recoveries|float|easy\\s+jog"), "recovery"],
  [wholeWords("rest|walk|standing|jog\\s+back"), "rest"],
  [wholeWords("interval|rep|fast|hard|on|surge"), "interval"],
];

/** The role that a step's name suggests, for a step that states none. */
export function guessRole(name: string | undefined, inRepeat: boolean): Role {
  const row = name === undefined ? undefined : ROLE_WORDS.find(([words]) => words.test(name));
  return row?.[1] ?? (inRepeat ? "interval" : "active");
}
