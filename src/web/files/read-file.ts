import { type Imported, importFile } from "../../formats/import.ts";
import { LIMITS } from "../../shared/limits.ts";

/** `ftp` is only for a file that states none. */
export async function readFile(file: File, ftp: number | null = null): Promise<Imported> {
  // One byte over the limit is enough for a refusal, so a video dropped by mistake is never read whole.
  const buffer = await file
    .slice(0, LIMITS.requestBytes + 1)
    .arrayBuffer()
    .catch(() => {
      throw new Error("It cannot be read. If it is a folder, drop the files inside it.");
    });
  const bytes = new Uint8Array(buffer);
  const imported = importFile(bytes, { filename: file.name });
  return ftp === null || imported.workout.ftp !== null ? imported : importFile(bytes, { filename: file.name, ftp });
}
