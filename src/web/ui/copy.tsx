import { showDialog } from "../app/dialogs.ts";
import { toast } from "../app/toasts.ts";
import { Dialog } from "./dialog.tsx";
import { Field } from "./field.tsx";

/** A browser may refuse the clipboard, as it does over plain HTTP; the text is then shown to be copied by hand. */
export async function copy(subject: string, text: string): Promise<void> {
  try {
    await navigator.clipboard.writeText(text);
    toast(`${subject} copied.`);
  } catch {
    await showDialog((close) => (
      <Dialog title="Copy this by hand" close={close}>
        <Field label={subject} value={text} readOnly />
      </Dialog>
    ));
  }
}
