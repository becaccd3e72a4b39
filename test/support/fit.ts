// Builds FIT files as other writers do, and reads ours with two decoders that share no code with it.
import { Decoder, Stream } from "@garmin/fitsdk";
import FitParser, { FitEncoder } from "fit-file-parser";

/** Field numbers with their values. A number is written as a uint32, which readers must take for any integer. */
type Fields = Record<number, number | string>;

export function foreignFit(messages: [type: number, fields: Fields][]): Uint8Array {
  const encoder = new FitEncoder();
  for (const [type, fields] of messages) {
    const encoded = Object.entries(fields).map(([number, value]) => {
      if (typeof value === "number") return { number: Number(number), size: 4, baseType: 134, value };
      const text = FitEncoder.string(value);
      return { number: Number(number), size: text.length, baseType: 7, value: text };
    });
    encoder.writeMessage(type, encoded);
  }
  return encoder.close();
}

/** Makes the checksum right again after a change to the bytes. */
export function resealed(file: Uint8Array): Uint8Array {
  const end = file.length - 2;
  new DataView(file.buffer, file.byteOffset).setUint16(end, FitEncoder.calculateCRC(file.subarray(0, end)), true);
  return file;
}

/** Throws unless the file passes Garmin's integrity check and decodes without an error. */
export function garminDecode(file: Uint8Array) {
  const decoder = () => new Decoder(Stream.fromByteArray(file));
  if (!decoder().checkIntegrity()) throw new Error("The file fails Garmin's integrity check.");
  const { messages, errors } = decoder().read();
  if (errors.length > 0) throw errors[0];
  return messages;
}

export async function parserDecode(file: Uint8Array) {
  const { messages } = await new FitParser({ force: false, strict: true }).parseAsync(file.slice().buffer);
  return messages;
}

/** Decoded steps with their repeats written out. */
export function inOrderDone(steps, from = 0, to = steps.length) {
  return steps.slice(from, to).flatMap((step, offset) => {
    if (step.durationType !== "repeatUntilStepsCmplt") return [step];
    return Array(step.targetValue - 1)
      .fill(inOrderDone(steps, step.durationValue, from + offset))
      .flat();
  });
}
