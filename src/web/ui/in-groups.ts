/** A long list in runs of `size`, so that the browser can leave alone the runs that a change does not touch. */
export function inGroups<Item>(items: Item[], size: number): Item[][] {
  return Array.from({ length: Math.ceil(items.length / size) }, (_, run) => items.slice(run * size, (run + 1) * size));
}
