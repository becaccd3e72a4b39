// Writes FIT records. A message holds only the fields that it was given, and is defined anew when they change.
import {
  BASE_TYPE,
  CRC_BYTES,
  crc16,
  DATA_SIZE_AT,
  DEFINITION_FLAG,
  HEADER_BYTES,
  SIGNATURE,
  SIGNATURE_AT,
} from "./container.ts";

/** A field takes 255 bytes, and the last is the NUL. */
export const TEXT_BYTES = 254;

const PROTOCOL_1_0 = 0x10;
const PROFILE_VERSION = 21_188;
const SPACE = 0x20;
const SIZES = { enum: 1, uint16: 2, uint32: 4, uint32z: 4 } as const;
/** Room for the largest message that we write: two full texts and every number. */
const MESSAGE_BYTES = 1024;

const textEncoder = new TextEncoder();

export class RecordWriter {
  private output: Uint8Array = new Uint8Array(4 * MESSAGE_BYTES);
  private length = 0;
  /** The message in hand: number, size and base type of each field, and their values. */
  private layout: number[] = [];
  private readonly values = new Uint8Array(MESSAGE_BYTES);
  private valuesLength = 0;
  private readonly textBytes = new Uint8Array(TEXT_BYTES);
  private definedMessage = -1;
  private definedLayout: number[] = [];

  /** `value` must be a whole number that fits the type. */
  number(field: number, type: keyof typeof SIZES, value: number): void {
    const size = SIZES[type];
    this.layout.push(field, size, BASE_TYPE[type]);
    for (let byte = 0; byte < size; byte++) this.values[this.valuesLength++] = value >>> (8 * byte);
  }

  /** Returns false if the text had to be cut, which is always between characters. */
  text(field: number, text: string): boolean {
    const { read, written } = textEncoder.encodeInto(text, this.textBytes);
    this.layout.push(field, written + 1, BASE_TYPE.string);
    // A NUL inside would end the text early for every reader.
    for (let at = 0; at < written; at++) this.values[this.valuesLength++] = this.textBytes[at] || SPACE;
    this.values[this.valuesLength++] = 0;
    return read === text.length;
  }

  /** Writes the fields given since the last call as one message. */
  end(message: number): void {
    const { layout, definedLayout } = this;
    if (this.length + 2 * MESSAGE_BYTES > this.output.length) {
      const grown = new Uint8Array(2 * this.output.length);
      grown.set(this.output);
      this.output = grown;
    }
    const isDefined =
      message === this.definedMessage &&
      layout.length === definedLayout.length &&
      layout.every((byte, at) => byte === definedLayout[at]);
    if (!isDefined) {
      this.append([DEFINITION_FLAG, 0, 0, message & 0xff, message >> 8, layout.length / 3]);
      this.append(layout);
      this.definedMessage = message;
      this.definedLayout = layout;
    }
    this.output[this.length++] = 0;
    this.append(this.values, this.valuesLength);
    this.layout = [];
    this.valuesLength = 0;
  }

  records(): Uint8Array {
    return this.output.subarray(0, this.length);
  }

  private append(bytes: ArrayLike<number>, count = bytes.length): void {
    for (let at = 0; at < count; at++) this.output[this.length++] = bytes[at] as number;
  }
}

/** Puts the header before the records and the checksum after them. */
export function fitFile(...parts: Uint8Array[]): Uint8Array {
  const dataSize = parts.reduce((sum, part) => sum + part.length, 0);
  const file = new Uint8Array(HEADER_BYTES + dataSize + CRC_BYTES);
  const view = new DataView(file.buffer);
  file.set([HEADER_BYTES, PROTOCOL_1_0]);
  view.setUint16(2, PROFILE_VERSION, true);
  view.setUint32(DATA_SIZE_AT, dataSize, true);
  view.setUint32(SIGNATURE_AT, SIGNATURE, true);
  view.setUint16(HEADER_BYTES - CRC_BYTES, crc16(file, HEADER_BYTES - CRC_BYTES), true);
  let at = HEADER_BYTES;
  for (const part of parts) {
    file.set(part, at);
    at += part.length;
  }
  view.setUint16(at, crc16(file, at), true);
  return file;
}
