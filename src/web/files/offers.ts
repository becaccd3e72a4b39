import { FORMAT_NAMES, type FormatName } from "../../formats/table.ts";

export interface Offer {
  format: FormatName;
  title: string;
  /** Where the file is used. */
  use: string;
}

const LABELS: Record<FormatName, Omit<Offer, "format">> = {
  zwo: { title: ".zwo", use: "Zwift and MyWhoosh" },
  garmin: { title: "Garmin .json", use: "Garmin Connect" },
  fit: { title: ".fit", use: "Watches and bike computers" },
  erg: { title: ".erg", use: "Trainer apps, in watts" },
  mrc: { title: ".mrc", use: "Trainer apps, in % of FTP" },
  text: { title: ".txt", use: "Intervals.icu text" },
  spec: { title: "spec .json", use: "Wattsmith, to edit again" },
};

export const OFFERS: Offer[] = FORMAT_NAMES.map((format) => ({ format, ...LABELS[format] }));
