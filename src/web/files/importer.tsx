import { showDialog } from "../app/dialogs.ts";
import { messageOf } from "../app/toasts.ts";
import { openSpec } from "../draft/open.ts";
import { forRider } from "../ui/advice.ts";
import { BatchDialog } from "./batch-dialog.tsx";
import { readFile } from "./read-file.ts";

export async function importFiles(files: File[]): Promise<void> {
  const [file] = files;
  if (!file || files.length > 1) return showDialog((close) => <BatchDialog files={files} close={close} />);
  const { format, spec, warnings } = await readFile(file).catch((error) => {
    throw new Error(`${file.name} was not opened. ${forRider(messageOf(error))}`);
  });
  // A spec's own warnings are found again as it is edited.
  openSpec(spec, { importNotes: format === "spec" ? [] : warnings.map(forRider) });
}
