import { showDialog } from "../app/dialogs.ts";
import { Button } from "./button.tsx";
import { Dialog } from "./dialog.tsx";
import { Notes } from "./notes.tsx";

interface Question {
  title: string;
  text: string;
  points?: string[];
  /** The words on the button that goes ahead. */
  yes: string;
}

export async function confirmed({ title, text, points = [], yes }: Question): Promise<boolean> {
  const answer = await showDialog<true>((close) => (
    <Dialog title={title} close={close}>
      <p>{text}</p>
      <Notes notes={points} />
      <div class="row end">
        <Button onClick={close}>Cancel</Button>
        <Button kind="primary" onClick={() => close(true)}>
          {yes}
        </Button>
      </div>
    </Dialog>
  ));
  return answer === true;
}
