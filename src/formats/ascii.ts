const PLAIN = /^[ -~]*$/;

/** Characters that Unicode normalisation does not bring to ASCII. */
const STAND_INS = new Map(
  Object.entries({
    "‘’‚‛′": "'",
    "“”„‟″«»": '"',
    "‐‑‒–—―−•·": "-",
    "→": "->",
    "←": "<-",
    "×": "x",
    "°": " deg",
    "≥": ">=",
    "≤": "<=",
    "≈": "~",
    "±": "+/-",
    "⁄": "/",
    "¡": "!",
    "¿": "?",
    ß: "ss",
    æ: "ae",
    Æ: "AE",
    œ: "oe",
    Œ: "OE",
    ø: "o",
    Ø: "O",
    ł: "l",
    Ł: "L",
    đð: "d",
    ĐÐ: "D",
    þ: "th",
    Þ: "Th",
    ı: "i",
  }).flatMap(([characters, standIn]) => [...characters].map((character) => [character, standIn] as const)),
);

const FOLDABLE = /[ -~]\p{M}+|[^ -~]\p{M}*/gu;
/** Control characters, invisible joiners aside, and the code points that XML forbids. */
const UNWRITABLE = /[\p{Cc}\p{Cs}\u00ad\u200b\ufeff\ufffe\uffff]/gu;
const FRACTION_AFTER_DIGIT = /(?<=\d)(?=[¼-¾⅐-⅞])/g;

export function isAscii(text: string): boolean {
  return PLAIN.test(text);
}

/** Folds one line to ASCII wherever that keeps it readable. Other scripts and emoji stay as they are. */
export function foldToAscii(text: string): string {
  if (isAscii(text)) return text;
  return text.replace(UNWRITABLE, "").replace(FRACTION_AFTER_DIGIT, " ").replace(FOLDABLE, foldCharacter);
}

function foldCharacter(character: string): string {
  const parts = [...(STAND_INS.get(character) ?? character.normalize("NFKD"))];
  // A stroke through a sign negates it: dropping the mark would turn ≠ into =.
  if (parts.includes("\u0338")) return character;
  const folded = parts.map((part) => STAND_INS.get(part) ?? (/\p{M}/u.test(part) ? "" : part)).join("");
  return isAscii(folded) ? folded : character;
}
