import type { ComponentChildren, VNode } from "preact";

export function Setting({
  title,
  about,
  children,
}: {
  title: string;
  about: string;
  children: ComponentChildren;
}): VNode {
  return (
    <section class="card setting">
      <div>
        <h2>{title}</h2>
        <p class="small muted">{about}</p>
      </div>
      <div class="stack start">{children}</div>
    </section>
  );
}
