// The files on offer. This calls the writers itself, because the table of formats also holds every reader, and those
// would take the first view over its budget. A browser test holds each file to the one that the server writes.
import { writeErg } from "../../formats/erg/write.ts";
import { fileStem } from "../../formats/filename.ts";
import { writeFit } from "../../formats/fit/write.ts";
import type { Written } from "../../formats/format.ts";
import { writeGarmin } from "../../formats/garmin/write.ts";
import type { FormatName } from "../../formats/table.ts";
import { writeText } from "../../formats/text/write.ts";
import { writeZwo } from "../../formats/zwo/write.ts";
import type { Valid } from "../draft/reading.ts";

export interface Offer {
  format: FormatName;
  extension: string;
  title: string;
  /** Where the file is used. */
  use: string;
  write: (valid: Valid) => Written<string | Uint8Array>;
}

function asJson({ body, warnings }: Written<unknown>): Written {
  return { body: `${JSON.stringify(body, null, 2)}\n`, warnings };
}

export const OFFERS: Offer[] = [
  {
    format: "zwo",
    extension: "zwo",
    title: ".zwo",
    use: "Zwift and MyWhoosh",
    write: ({ workout }) => writeZwo(workout),
  },
  {
    format: "garmin",
    extension: "garmin.json",
    title: "Garmin .json",
    use: "Garmin Connect",
    write: ({ workout }) => asJson(writeGarmin(workout)),
  },
  {
    format: "fit",
    extension: "fit",
    title: ".fit",
    use: "Watches and bike computers",
    write: ({ workout }) => writeFit(workout),
  },
  {
    format: "erg",
    extension: "erg",
    title: ".erg",
    use: "Trainer apps, in watts",
    write: ({ workout }) => writeErg(workout, "watts"),
  },
  {
    format: "mrc",
    extension: "mrc",
    title: ".mrc",
    use: "Trainer apps, in % of FTP",
    write: ({ workout }) => writeErg(workout, "percent_ftp"),
  },
  {
    format: "text",
    extension: "txt",
    title: ".txt",
    use: "Intervals.icu text",
    write: ({ workout }) => writeText(workout),
  },
  {
    format: "spec",
    extension: "json",
    title: "spec .json",
    use: "Wattsmith, to edit again",
    write: ({ spec }) => asJson({ body: spec, warnings: [] }),
  },
];

export function filenameOf({ workout }: Valid, { extension }: Offer): string {
  return `${fileStem(workout)}.${extension}`;
}
