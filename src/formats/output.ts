import { Failure } from "../shared/failure.ts";
import { LIMITS, MIB } from "../shared/limits.ts";

export function outputTooLarge(): Failure {
  return new Failure(
    "too_large",
    `The output would be over the limit of ${LIMITS.outputBytes / MIB} MiB; shorten the messages or lower a repeat count.`,
  );
}

/** Text that is refused as soon as it passes the limit, since a repeat can multiply a long message. */
export class Output {
  text = "";

  add(part: string): void {
    this.text += part;
    if (this.text.length > LIMITS.outputBytes) throw outputTooLarge();
  }
}
