import type { VNode } from "preact";
import { IconButton } from "../ui/button.tsx";
import { useStore } from "./store.ts";
import { currentToast, reporting } from "./toasts.ts";

const dismiss = (): void => currentToast.set(null);

export function ToastBar(): VNode {
  const shown = useStore(currentToast);
  const action = shown?.action;
  const act = reporting(() => {
    dismiss();
    return action?.run();
  });
  return (
    <div class="toasts" role="status">
      {shown && (
        <div class={shown.isError ? "toast failed" : "toast"} role={shown.isError ? "alert" : undefined}>
          <span>{shown.text}</span>
          {action && (
            <button type="button" class="toast-action" onClick={act}>
              {action.label}
            </button>
          )}
          <IconButton icon="close" label="Dismiss" onClick={dismiss} />
        </div>
      )}
    </div>
  );
}
