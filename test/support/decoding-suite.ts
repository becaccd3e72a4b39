import { expect, it } from "vitest";
import { decodeText } from "../../src/formats/decode.ts";

export const utf16 = (text: string, littleEndian: boolean): Uint8Array<ArrayBuffer> => {
  const view = new DataView(new ArrayBuffer(text.length * 2));
  for (let index = 0; index < text.length; index++) view.setUint16(index * 2, text.charCodeAt(index), littleEndian);
  return new Uint8Array(view.buffer);
};

/** Runtimes differ in what their TextDecoder knows, so each runs these. */
export function decodingSuite(): void {
  const text = "<name>Côte – 5 € 😀 坂</name>\n";
  it.each([
    ["UTF-8", new TextEncoder().encode(text)],
    ["UTF-8 with a mark and CRLF", new TextEncoder().encode(`\ufeff${text.replace("\n", "\r\n")}`)],
    ["UTF-8 with CR and a DOS end mark", new TextEncoder().encode(text.replace("\n", "\r\x1a"))],
    ["UTF-16LE", utf16(`\ufeff${text}`, true)],
    ["UTF-16BE", utf16(`\ufeff${text}`, false)],
    ["UTF-16LE with no mark", utf16(text, true)],
    ["UTF-16BE with no mark", utf16(text, false)],
  ])("decodes %s", (_, bytes) => {
    expect(decodeText(bytes)).toEqual({ text, warnings: [] });
  });

  it("decodes Windows-1252, not Latin-1, and says so", () => {
    expect(decodeText(Uint8Array.of(0x80, 0x85, 0x92, 0x93, 0x94, 0x96, 0x99, 0x9c, 0x9f, 0xe9))).toEqual({
      text: "€…’“”–™œŸé",
      warnings: [expect.stringContaining("Windows-1252")],
    });
  });
}
