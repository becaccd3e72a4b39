// Putting another workout on the workbench. The draft that it replaces can always be had back.
import type { JsonObject } from "../../shared/json.ts";
import { goTo } from "../app/route.ts";
import { toast } from "../app/toasts.ts";
import { asTextIfExact } from "./convert.ts";
import { type Draft, draft, riderFtp } from "./draft.ts";
import { detailsOf } from "./edit.ts";
import { layOut } from "./json-source.ts";
import { BLANK, EXAMPLE, STARTERS, type Starter } from "./starters.ts";

type Origin = Partial<Pick<Draft, "tags" | "saved" | "plannedId" | "importNotes">>;

function replaceDraft(next: Draft): void {
  const before = draft.value;
  draft.set(next);
  goTo("workbench");
  const isWorthKeeping = ![BLANK, next, ...STARTERS].some(({ source }) => source.trim() === before.source.trim());
  if (!isWorthKeeping) return;
  toast("This replaced your draft.", { label: "Bring it back", run: () => draft.set(before) });
}

export function openSpec(spec: JsonObject, origin: Origin = {}): void {
  replaceDraft(asTextIfExact({ mode: "json", source: `${layOut(spec)}\n`, tags: "", ...detailsOf(spec), ...origin }));
}

export function openStarter({ name, source }: Starter): void {
  const ftp = riderFtp.value;
  replaceDraft({ ...EXAMPLE, name, source, ...(ftp && { ftp, hasExampleFtp: false }) });
}
