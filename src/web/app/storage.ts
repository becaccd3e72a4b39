// Local storage can be switched off or full, and the dashboard still works without it.

export function recall(key: string): unknown {
  try {
    return JSON.parse(localStorage.getItem(`wattsmith.${key}`) ?? "null");
  } catch {
    return null;
  }
}

/** Whether the value was kept. Null forgets it. */
export function remember(key: string, value: unknown): boolean {
  try {
    if (value === null) localStorage.removeItem(`wattsmith.${key}`);
    else localStorage.setItem(`wattsmith.${key}`, JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}

export function watchOtherTabs(key: string, listener: () => void): void {
  addEventListener("storage", (event) => event.key === `wattsmith.${key}` && listener());
}
