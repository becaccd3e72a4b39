import { Store } from "./store.ts";

export interface Toast {
  text: string;
  isError?: boolean;
  action?: { label: string; run: () => unknown };
}

const SHOWN_MS = 5000;
const SHOWN_WITH_ACTION_MS = 20_000;

/** The latest message only. An error stays until it is dismissed or something else is said. */
export const currentToast = new Store<Toast | null>(null);

export function toast(text: string, action?: Toast["action"]): void {
  const shown = { text, action };
  currentToast.set(shown);
  setTimeout(() => currentToast.value === shown && currentToast.set(null), action ? SHOWN_WITH_ACTION_MS : SHOWN_MS);
}

export function toastError(error: unknown): void {
  currentToast.set({ text: messageOf(error), isError: true });
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** An event handler for work that may fail. */
export function reporting(work: () => unknown): () => Promise<void> {
  return async () => {
    try {
      await work();
    } catch (error) {
      toastError(error);
    }
  };
}
