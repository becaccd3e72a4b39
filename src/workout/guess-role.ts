import type { Role } from "./model.ts";

// Whole words in a name that has been reduced to lower-case words between spaces. The first row that matches wins.
const ROLE_WORDS: [RegExp, Role][] = [
  [/ (?:warm|warmup) /, "warmup"],
  [/ (?:cool|cooldown) /, "cooldown"],
  [/ (?:recover|recovery|recoveries|float|easy jog) /, "recovery"],
  [/ (?:rest|walk|standing|jog back) /, "rest"],
  [/ (?:interval|rep|fast|hard|on|surge) /, "interval"],
];

/** The role that a step's name suggests, for a step that states none. */
export function guessRole(name: string | undefined, inRepeat: boolean): Role {
  const words = name && ` ${name.toLowerCase().replace(/[^\p{L}\p{N}]+/gu, " ")} `;
  const row = words ? ROLE_WORDS.find(([pattern]) => pattern.test(words)) : undefined;
  return row?.[1] ?? (inRepeat ? "interval" : "active");
}
