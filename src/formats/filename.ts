import { oneLine } from "../shared/text.ts";
import type { Workout } from "../workout/model.ts";
import { foldToAscii } from "./ascii.ts";

const KNOWN_EXTENSION = /\.(?:zwo|erg|mrc|fit|json|txt)$/i;
/** File systems allow 255 bytes, and folding can lengthen a name. */
const LONGEST_STEM = 200;

/** An ASCII file name without its extension, safe in a path and in a header. */
export function fileStem({ filename, name }: Pick<Workout, "filename" | "name">): string {
  const stem = foldToAscii(oneLine(filename ?? name))
    .replace(/[^\w ./\\-]/g, "")
    .replace(/[ _/\\-]+/g, "-")
    .slice(0, LONGEST_STEM)
    .replace(/^[.-]+|[.-]+$/g, "")
    .replace(KNOWN_EXTENSION, "");
  return stem === "" ? "workout" : stem;
}

/** A file's name without its folders and its extension. */
export function nameFromFile(filename = ""): string {
  const base = filename.slice(Math.max(filename.lastIndexOf("/"), filename.lastIndexOf("\\")) + 1);
  return base.replace(/\.(?:zwo|xml|erg2?|mrc|txt)$/i, "").trim();
}
