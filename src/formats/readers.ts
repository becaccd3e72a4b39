import { readErg } from "./erg/read.ts";
import { readFit } from "./fit/read.ts";
import type { Reading, ReadOptions, SpecOptions } from "./format.ts";
import { readGarmin } from "./garmin/read.ts";
import { requireSpec } from "./spec.ts";
import type { FormatName } from "./table.ts";
import { readText } from "./text/read.ts";
import { readZwo } from "./zwo/read.ts";

/** A file, in whichever of these forms its format is read from. The others are empty. */
export interface Source {
  bytes: Uint8Array;
  text: string;
  json: unknown;
}

export const READERS: Record<FormatName, (source: Source, options: ReadOptions & SpecOptions) => Reading> = {
  zwo: ({ text }, options) => readZwo(text, options),
  garmin: ({ json }, options) => readGarmin(json, options),
  fit: ({ bytes }, options) => readFit(bytes, options),
  erg: ({ text }, options) => readErg(text, "watts", options),
  mrc: ({ text }, options) => readErg(text, "percent_ftp", options),
  text: ({ text }, options) => readText(text, options),
  spec: ({ json }, options) => requireSpec(json, options),
};
