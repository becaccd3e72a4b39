import type { RefObject, VNode } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { useSettled } from "./use-settled.ts";

/** A list of up to this many items is cheap enough to draw whole. */
const SHORT_LIST = 40;

/**
 * Draws a list in groups of `size`, as the last children of `parent`. When `items` changes, the groups in view follow at
 * once, and the others at the next pause in typing or when they are scrolled to.
 */
export function useGroups<Item>(
  parent: RefObject<HTMLElement | null>,
  items: Item[],
  size: number,
  draw: (group: Item[], start: number) => VNode,
): VNode[] {
  const count = Math.ceil(items.length / size);
  const unseen = useUnseen(parent, count);
  const drawsAll = useSettled(items) === items || items.length <= SHORT_LIST;
  const drawn = useRef<{ from: Item[]; group: VNode }[]>([]);
  drawn.current = Array.from({ length: count }, (_, index) => {
    const last = drawn.current[index];
    // Preact skips a node that it is given again.
    if (last && (last.from === items || (unseen.has(index) && !drawsAll))) return last;
    return { from: items, group: draw(items.slice(index * size, (index + 1) * size), index * size) };
  });
  return drawn.current.map(({ group }) => group);
}

/** Which of the last `count` children are out of view. */
function useUnseen(parent: RefObject<HTMLElement | null>, count: number): ReadonlySet<number> {
  const [unseen, setUnseen] = useState<ReadonlySet<number>>(new Set());
  useLayoutEffect(() => {
    const children = [...(parent.current?.children ?? [])].slice(-count);
    const found = new Set<number>();
    const observer = new IntersectionObserver((changes) => {
      for (const { target, isIntersecting } of changes) {
        if (isIntersecting) found.delete(children.indexOf(target));
        else found.add(children.indexOf(target));
      }
      setUnseen(new Set(found));
    });
    for (const child of children) observer.observe(child);
    return () => observer.disconnect();
  }, [parent, count]);
  return unseen;
}
