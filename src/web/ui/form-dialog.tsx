import type { ComponentChildren, VNode } from "preact";
import { Button } from "./button.tsx";
import { Dialog } from "./dialog.tsx";
import { ErrorNote } from "./notes.tsx";
import { useTask } from "./use-task.ts";

interface Props {
  title: string;
  /** The words on the submit button. */
  action: string;
  /** The dialog closes when this succeeds, and shows why when it does not. */
  work: () => Promise<unknown>;
  close: () => void;
  children: ComponentChildren;
}

export function FormDialog({ title, action, work, close, children }: Props): VNode {
  const { submit, error } = useTask();
  return (
    <Dialog title={title} close={close}>
      <form class="stack" onSubmit={submit(() => work().then(() => close()))}>
        {children}
        <ErrorNote error={error} />
        <div class="row end">
          <Button onClick={close}>Cancel</Button>
          <Button kind="primary">{action}</Button>
        </div>
      </form>
    </Dialog>
  );
}
