const BREAK = /[\n\r\t\v\f\u0085\u2028\u2029]/;

/** Folds each line break or tab, and the spaces around it, to one space. */
export function oneLine(text: string): string {
  if (!BREAK.test(text)) return text;
  return text
    .split(BREAK)
    .map((part) => part.trim())
    .filter((part) => part !== "")
    .join(" ");
}
