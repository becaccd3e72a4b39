// Bytes to text, for files whose encoding nobody declared. Only UTF-8 goes through TextDecoder: Node 20 reads
// "windows-1252" as Latin-1, and not every build of it has UTF-16BE.
import { fromCodeUnits, viewOf } from "../shared/bytes.ts";

interface Decoded {
  text: string;
  warnings: string[];
}

const strictUtf8 = new TextDecoder("utf-8", { fatal: true, ignoreBOM: false });

/** Bytes 0x80 to 0x9F, the only ones where Windows-1252 differs from Latin-1. It leaves five undefined. */
const WINDOWS_1252 = "€\ufffd‚ƒ„…†‡ˆ‰Š‹Œ\ufffdŽ\ufffd\ufffd‘’“”•–—˜™š›œ\ufffdžŸ";

/** How much of a file is looked at to tell its kind. */
const SAMPLE = 512;

/** Honours a byte-order mark, spots UTF-16 without one, then tries strict UTF-8 and last Windows-1252. */
export function decodeText(bytes: Uint8Array): Decoded {
  const order = utf16Order(bytes);
  if (order) return { text: tidyText(fromUtf16(bytes, order)), warnings: [] };
  try {
    return { text: tidyText(strictUtf8.decode(bytes)), warnings: [] };
  } catch {
    const marked = bytes[0] === 0xef && bytes[1] === 0xbb && bytes[2] === 0xbf;
    return {
      text: tidyText(fromWindows1252(bytes.subarray(marked ? 3 : 0))),
      warnings: ["file: it is not UTF-8, so it was read as Windows-1252; check any accented letters"],
    };
  }
}

// biome-ignore lint/suspicious/noControlCharactersInRegex: control characters are what it removes
const DEBRIS = /\x00|\x1a$|\x1b\[[\d;]{0,20}m/g;

/** Text with `\n` for every line end, and without a byte-order mark, padding, a DOS end mark or terminal colours. */
export function tidyText(text: string): string {
  const bare = text.replace(/^\ufeff+/, "").replace(DEBRIS, "");
  return bare.includes("\r") ? bare.replace(/\r\r?\n?/g, (ending) => (ending === "\r\r" ? "\n\n" : "\n")) : bare;
}

/** Whether control characters are too common for this to be anything that a person or an app wrote as text. */
export function isBinary(text: string): boolean {
  const length = Math.min(text.length, SAMPLE);
  let controls = 0;
  for (let index = 0; index < length; index++) {
    const code = text.charCodeAt(index);
    if (code < 9 || (code > 13 && code < 32)) controls++;
  }
  return controls > length / 32;
}

type ByteOrder = "little" | "big";

function utf16Order(bytes: Uint8Array): ByteOrder | null {
  if (bytes[0] === 0xff && bytes[1] === 0xfe) return "little";
  if (bytes[0] === 0xfe && bytes[1] === 0xff) return "big";
  // Every format here is largely ASCII, whose high bytes are zero.
  const units = Math.min(bytes.length, SAMPLE) >> 1;
  let little = 0;
  let big = 0;
  for (let unit = 0; unit < units; unit++) {
    const first = bytes[2 * unit];
    const second = bytes[2 * unit + 1];
    if (first !== 0 && second === 0) little++;
    if (first === 0 && second !== 0) big++;
  }
  if (Math.max(little, big) <= units / 8) return null;
  return little > big ? "little" : "big";
}

function fromUtf16(bytes: Uint8Array, order: ByteOrder): string {
  const view = viewOf(bytes);
  const units = new Uint16Array(bytes.length >> 1);
  for (let index = 0; index < units.length; index++) units[index] = view.getUint16(2 * index, order === "little");
  return fromCodeUnits(units);
}

function fromWindows1252(bytes: Uint8Array): string {
  return fromCodeUnits(bytes).replace(/[\x80-\x9f]/g, (char) => WINDOWS_1252.charAt(char.charCodeAt(0) - 0x80));
}
