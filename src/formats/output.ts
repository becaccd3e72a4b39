import { utf8 } from "../shared/bytes.ts";
import { Failure } from "../shared/failure.ts";
import { LIMITS, MIB } from "../shared/limits.ts";

function outputTooLarge(): Failure {
  return new Failure(
    "too_large",
    `The output would be over the limit of ${LIMITS.outputBytes / MIB} MiB; shorten the messages or lower a repeat count.`,
  );
}

export function checkOutputSize(body: string | Uint8Array): void {
  // A character takes at most three bytes, so most text need not be encoded to know that it fits.
  if (body.length * 3 <= LIMITS.outputBytes) return;
  if ((typeof body === "string" ? utf8(body) : body).length > LIMITS.outputBytes) throw outputTooLarge();
}

/** Text that is refused as soon as it passes the limit, since a repeat can multiply a long message. */
export class Output {
  text = "";

  add(part: string): void {
    this.text += part;
    if (this.text.length > LIMITS.outputBytes) throw outputTooLarge();
  }
}
