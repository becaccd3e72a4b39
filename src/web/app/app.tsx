import type { VNode } from "preact";
import { useEffect } from "preact/hooks";
import { DropTarget } from "../files/drop-target.tsx";
import { Workbench } from "../workbench/workbench.tsx";
import { currentDialog } from "./dialogs.ts";
import { Header } from "./header.tsx";
import { LazyPage } from "./lazy-page.tsx";
import { currentPage, PAGES } from "./route.ts";
import { useStore } from "./store.ts";
import { ToastBar } from "./toast-bar.tsx";

export function App(): VNode {
  const page = useStore(currentPage);
  useEffect(() => {
    document.title = page === "workbench" ? "Wattsmith" : `${PAGES[page]} · Wattsmith`;
  }, [page]);
  return (
    <>
      <Header page={page} />
      <main>{page === "workbench" ? <Workbench /> : <LazyPage page={page} />}</main>
      <DialogSlot />
      <ToastBar />
      <DropTarget />
    </>
  );
}

function DialogSlot(): VNode | null {
  return useStore(currentDialog);
}
