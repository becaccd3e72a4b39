// The one table of formats. Adding one is a module, a row here and a test for it in detect.ts.
import { utf8 } from "../shared/bytes.ts";
import type { JsonObject } from "../shared/json.ts";
import { LIMITS } from "../shared/limits.ts";
import type { Workout } from "../workout/model.ts";
import { readErg } from "./erg/read.ts";
import { writeErg } from "./erg/write.ts";
import { fileStem } from "./filename.ts";
import { readFit } from "./fit/read.ts";
import { writeFit } from "./fit/write.ts";
import type { Reading, ReadOptions, SpecOptions, WriteOptions, Written } from "./format.ts";
import { readGarmin } from "./garmin/read.ts";
import { writeGarmin } from "./garmin/write.ts";
import { outputTooLarge } from "./output.ts";
import { requireSpec, writeSpec } from "./spec.ts";
import { readText } from "./text/read.ts";
import { writeText } from "./text/write.ts";
import { readZwo } from "./zwo/read.ts";
import { writeZwo } from "./zwo/write.ts";

export const FORMAT_NAMES = ["zwo", "garmin", "fit", "erg", "mrc", "text", "spec"] as const;
export type FormatName = (typeof FORMAT_NAMES)[number];

/** A file, in whichever of these forms its format is read from. The others are empty. */
export interface Source {
  bytes: Uint8Array;
  text: string;
  json: unknown;
}

export interface RenderOptions extends WriteOptions {
  /** The spec that the workout was read from. Format `spec` then gives it back as it was written. */
  spec?: JsonObject;
}

export interface Format {
  title: string;
  /** Without its first dot. */
  extension: string;
  contentType: string;
  read(source: Source, options: ReadOptions & SpecOptions): Reading;
  write(workout: Workout, options: RenderOptions): Written<string | Uint8Array>;
}

const PLAIN_TEXT = "text/plain; charset=utf-8";

export const FORMATS: Record<FormatName, Format> = {
  zwo: {
    title: "Zwift workout",
    extension: "zwo",
    contentType: "application/xml",
    read: ({ text }, options) => readZwo(text, options),
    write: writeZwo,
  },
  garmin: {
    title: "Garmin Connect JSON",
    extension: "garmin.json",
    contentType: "application/json",
    read: ({ json }, options) => readGarmin(json, options),
    write: (workout) => asJson(writeGarmin(workout)),
  },
  fit: {
    title: "FIT workout",
    extension: "fit",
    contentType: "application/vnd.ant.fit",
    read: ({ bytes }, options) => readFit(bytes, options),
    write: writeFit,
  },
  erg: {
    title: "ERG, in watts",
    extension: "erg",
    contentType: PLAIN_TEXT,
    read: ({ text }, options) => readErg(text, "watts", options),
    write: (workout) => writeErg(workout, "watts"),
  },
  mrc: {
    title: "MRC, in percent of FTP",
    extension: "mrc",
    contentType: PLAIN_TEXT,
    read: ({ text }, options) => readErg(text, "percent_ftp", options),
    write: (workout) => writeErg(workout, "percent_ftp"),
  },
  text: {
    title: "Intervals.icu workout text",
    extension: "txt",
    contentType: PLAIN_TEXT,
    read: ({ text }, options) => readText(text, options),
    write: (workout) => writeText(workout),
  },
  spec: {
    title: "Wattsmith spec",
    extension: "json",
    contentType: "application/json",
    read: ({ json }, options) => requireSpec(json, options),
    write: (workout, { spec }) => asJson(spec ? { body: spec, warnings: [] } : writeSpec(workout)),
  },
};

function asJson({ body, warnings }: Written<unknown>): Written {
  return { body: `${JSON.stringify(body, null, 2)}\n`, warnings };
}

/** The format that a file name or a bare extension stands for. `.json` is a spec, and `.garmin.json` is Garmin's. */
export function formatOfExtension(filename: string): FormatName | undefined {
  const name = `.${filename.trim().toLowerCase()}`;
  return FORMAT_NAMES.find((format) => name.endsWith(`.${FORMATS[format].extension}`));
}

export interface RenderedFile {
  filename: string;
  contentType: string;
  body: string | Uint8Array;
  warnings: string[];
}

export function renderFile(workout: Workout, format: FormatName, options: RenderOptions = {}): RenderedFile {
  const { extension, contentType, write } = FORMATS[format];
  const { body, warnings } = write(workout, options);
  // A character takes at most three bytes, so most text need not be encoded to know that it fits.
  const mayBeTooLarge = body.length * 3 > LIMITS.outputBytes;
  if (mayBeTooLarge && (typeof body === "string" ? utf8(body) : body).length > LIMITS.outputBytes)
    throw outputTooLarge();
  return { filename: `${fileStem(workout)}.${extension}`, contentType, body, warnings };
}
