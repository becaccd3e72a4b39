import { loaded } from "../app/http.ts";

/** The readers are fetched with the first file. */
export async function openFiles(files: File[]): Promise<void> {
  if (files.length > 0) await (await loaded(import("./importer.tsx"))).importFiles(files);
}
