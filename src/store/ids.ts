/** No vowels and no `l`, so an id spells no word and cannot be misread. */
const ALPHABET = "0123456789bcdfghjkmnpqrstvwxyz";

export function randomId(length: number): string {
  return Array.from(crypto.getRandomValues(new Uint32Array(length)), (value) => ALPHABET[value % ALPHABET.length]).join(
    "",
  );
}
