import type { ComponentChildren, VNode } from "preact";
import { Sketch } from "./thumbnail.tsx";

const MOTIF = [45, 55, 65, 75, 110, 110, 50, 110, 110, 50, 110, 110, 60, 50];

export function Empty({ title, text, children }: { title: string; text: string; children?: ComponentChildren }): VNode {
  return (
    <section class="empty">
      <Sketch percents={MOTIF} />
      <h2>{title}</h2>
      <p class="muted">{text}</p>
      <div class="row">{children}</div>
    </section>
  );
}
