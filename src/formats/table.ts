// The table of formats. Their readers are listed apart, in readers.ts, so that a page which only writes files does not
// have to load them.
import type { JsonObject } from "../shared/json.ts";
import type { Workout } from "../workout/model.ts";
import { writeErg } from "./erg/write.ts";
import { fileStem } from "./filename.ts";
import { writeFit } from "./fit/write.ts";
import type { WriteOptions, Written } from "./format.ts";
import { writeGarmin } from "./garmin/write.ts";
import { checkOutputSize } from "./output.ts";
import { writeSpec } from "./spec.ts";
import { writeText } from "./text/write.ts";
import { writeZwo } from "./zwo/write.ts";

export const FORMAT_NAMES = ["zwo", "garmin", "fit", "erg", "mrc", "text", "spec"] as const;
export type FormatName = (typeof FORMAT_NAMES)[number];

interface RenderOptions extends WriteOptions {
  /** The spec that the workout was read from. Format `spec` then gives it back as it was written. */
  spec?: JsonObject;
}

interface Format {
  /** Without its first dot. */
  extension: string;
  contentType: string;
  write(workout: Workout, options: RenderOptions): Written<string | Uint8Array>;
}

const PLAIN_TEXT = "text/plain; charset=utf-8";

export const FORMATS: Record<FormatName, Format> = {
  zwo: {
    extension: "zwo",
    contentType: "application/xml",
    write: writeZwo,
  },
  garmin: {
    extension: "garmin.json",
    contentType: "application/json",
    write: (workout) => asJson(writeGarmin(workout)),
  },
  fit: {
    extension: "fit",
    contentType: "application/vnd.ant.fit",
    write: writeFit,
  },
  erg: {
    extension: "erg",
    contentType: PLAIN_TEXT,
    write: (workout) => writeErg(workout, "watts"),
  },
  mrc: {
    extension: "mrc",
    contentType: PLAIN_TEXT,
    write: (workout) => writeErg(workout, "percent_ftp"),
  },
  text: {
    extension: "txt",
    contentType: PLAIN_TEXT,
    write: writeText,
  },
  spec: {
    extension: "json",
    contentType: "application/json",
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
  checkOutputSize(body);
  return { filename: `${fileStem(workout)}.${extension}`, contentType, body, warnings };
}
