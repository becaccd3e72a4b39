import { describeSpec } from "../index.ts";
import { findInputs, type Input, readInput } from "./inputs.ts";
import type { Options } from "./options.ts";
import { type Outcome, printable, runEach } from "./report.ts";

/** As `describe_spec`, but never in pages, and with the warnings kept out of the table. */
export function describe(options: Options): Promise<number> {
  const { inputs, isBatch } = findInputs(options);
  const work = async (input: Input): Promise<Outcome> => {
    const { format, spec, warnings } = await readInput(input, options.ftp);
    const description = describeSpec(spec);
    const { text } = description;
    if (!options.json) process.stdout.write(printable(isBatch ? `==> ${input.path}\n${text}\n\n` : `${text}\n`));
    return { ok: true, format, ...description, warnings };
  };
  return runEach({ jobs: inputs, isBatch, work }, options);
}
