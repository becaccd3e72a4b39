import type { VNode } from "preact";
import { useLayoutEffect } from "preact/hooks";
import { shareLink } from "../../shared/share-link.ts";
import { requireSignIn } from "../account/sign-in.tsx";
import { currentDialog } from "../app/dialogs.ts";
import { loaded } from "../app/http.ts";
import { reporting } from "../app/toasts.ts";
import type { Draft } from "../draft/draft.ts";
import type { Valid } from "../draft/reading.ts";
import { FilePicker } from "../files/file-picker.tsx";
import { Button } from "../ui/button.tsx";
import { copy } from "../ui/copy.tsx";
import { saveDraft } from "./save.ts";
import { showStarters } from "./starter-picker.tsx";

export function Actions({ draft, valid }: { draft: Draft; valid: Valid | null }): VNode {
  const save = (): unknown => valid && saveDraft(valid);
  const plan = async (): Promise<void> => {
    if (!valid || !(await requireSignIn())) return;
    const { planDraft } = await loaded(import("../app/other-pages.ts"));
    await planDraft(valid, draft.plannedId);
  };

  useLayoutEffect(() => {
    const saveOnShortcut = (event: KeyboardEvent): void => {
      if (event.key !== "s" || !(event.ctrlKey || event.metaKey) || currentDialog.value) return;
      event.preventDefault();
      reporting(save)();
    };
    addEventListener("keydown", saveOnShortcut);
    return () => removeEventListener("keydown", saveOnShortcut);
  });

  return (
    <div class="actions">
      <Button icon="plus" onClick={showStarters}>
        New
      </Button>
      <FilePicker label="Open files" />
      <Button
        icon="link"
        disabled={!valid}
        onClick={() => copy("Link", shareLink(location.origin, JSON.stringify(valid?.spec)))}
      >
        Copy link
      </Button>
      <Button icon="calendar" disabled={!valid} onClick={plan}>
        Add to plan
      </Button>
      <Button icon="bookmark" kind="primary" disabled={!valid} onClick={save}>
        Save to library
      </Button>
    </div>
  );
}
