// What FIT's encoder and decoder agree on: the header, the record flags and the checksum.

export const HEADER_BYTES = 14;
/** `.FIT`, read as a little-endian number. */
export const SIGNATURE = 0x5449462e;
export const SIGNATURE_AT = 8;
export const DATA_SIZE_AT = 4;
export const CRC_BYTES = 2;
export const DEFINITION_FLAG = 0x40;

export const BASE_TYPE = { enum: 0x00, string: 0x07, uint16: 0x84, uint32: 0x86, uint32z: 0x8c } as const;

// CRC-16/ARC, a byte at a time.
const CRC_TABLE = Uint16Array.from({ length: 256 }, (_, byte) => {
  let crc = byte;
  for (let bit = 0; bit < 8; bit++) crc = crc & 1 ? (crc >>> 1) ^ 0xa001 : crc >>> 1;
  return crc;
});

/** The checksum of the first `length` bytes. */
export function crc16(bytes: Uint8Array, length: number): number {
  let crc = 0;
  for (let at = 0; at < length; at++) crc = (crc >>> 8) ^ (CRC_TABLE[(crc ^ (bytes[at] as number)) & 0xff] as number);
  return crc;
}
