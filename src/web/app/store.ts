import { useLayoutEffect, useState } from "preact/hooks";

/** A value that outlives any component. */
export class Store<Value> {
  private readonly listeners = new Set<() => void>();
  value: Value;

  constructor(value: Value) {
    this.value = value;
  }

  set(value: Value): void {
    this.value = value;
    for (const listener of this.listeners) listener();
  }

  /** Returns the way to stop. */
  watch(listener: () => void): () => void {
    this.listeners.add(listener);
    return () => this.listeners.delete(listener);
  }
}

export function useStore<Value>(store: Store<Value>): Value {
  const [, setSeen] = useState(store.value);
  useLayoutEffect(() => {
    setSeen(store.value);
    return store.watch(() => setSeen(store.value));
  }, [store]);
  return store.value;
}
