/** No vowels and no `l`, so an id spells no word and cannot be misread. */
const ALPHABET = "0123456789bcdfghjkmnpqrstvwxyz";

export function randomId(length: number): string {
  const values = crypto.getRandomValues(new Uint32Array(length));
  return Array.from(values, (value) => ALPHABET[value % ALPHABET.length]).join("");
}
