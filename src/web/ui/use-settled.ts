import { useEffect, useState } from "preact/hooks";

const PAUSE_MS = 150;

/** `value` as it was at the last pause in typing, for work too costly to do on every key. */
export function useSettled<Value>(value: Value): Value {
  const [settled, setSettled] = useState(value);
  useEffect(() => {
    const timer = setTimeout(() => setSettled(value), PAUSE_MS);
    return () => clearTimeout(timer);
  }, [value]);
  return settled;
}
