import { useEffect, useState } from "preact/hooks";
import { hasStatus } from "../app/http.ts";
import { messageOf, toastError } from "../app/toasts.ts";

export interface Loading<Value> {
  /** The last value stays while the next one loads. */
  value: Value | null;
  error: string | null;
  reload: () => void;
}

export function useLoad<Value>(load: () => Promise<Value>, inputs: unknown[]): Loading<Value> {
  const [state, setState] = useState<Omit<Loading<Value>, "reload">>({ value: null, error: null });
  const [round, setRound] = useState(0);
  useEffect(() => {
    let isWanted = true;
    load().then(
      (value) => isWanted && setState({ value, error: null }),
      (error) => {
        // Being signed out removes the page that would have shown the reason.
        if (hasStatus(error, 401)) toastError(error);
        if (isWanted) setState({ value: null, error: messageOf(error) });
      },
    );
    return () => {
      isWanted = false;
    };
  }, [round, ...inputs]);
  return { ...state, reload: () => setRound((count) => count + 1) };
}
