import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { showDialog } from "../app/dialogs.ts";
import { parseTags } from "../draft/draft.ts";
import { Field } from "../ui/field.tsx";
import { FormDialog } from "../ui/form-dialog.tsx";
import { type Listing, retag } from "./saved.ts";

export function editTags(listing: Listing): Promise<void> {
  return showDialog((close) => <TagsDialog listing={listing} close={close} />);
}

function TagsDialog({ listing: { name, tags }, close }: { listing: Listing; close: () => void }): VNode {
  const [typed, setTyped] = useState(tags.join(", "));
  return (
    <FormDialog title={name} action="Save tags" work={() => retag(name, parseTags(typed))} close={close}>
      <Field label="Tags, with commas between them" placeholder="base, indoor" value={typed} onValue={setTyped} />
    </FormDialog>
  );
}
