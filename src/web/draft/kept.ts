// Drafts in the browser's storage: the current one, and the last few that something else replaced.
import { isObject, isOneOf } from "../../shared/json.ts";
import { SPORTS } from "../../workout/model.ts";
import { recall, remember, watchOtherTabs } from "../app/storage.ts";
import type { Draft } from "./draft.ts";

const MOST_EARLIER = 10;
/** Storage is small, and the current draft must always have room in it. */
const MOST_EARLIER_CHARS = 1_000_000;

function isDraft(value: unknown): value is Draft {
  if (!isObject(value) || !isOneOf(["text", "json"], value.mode) || !isOneOf(["", ...SPORTS], value.sport))
    return false;
  return [value.source, value.name, value.ftp, value.tags].every((part) => typeof part === "string");
}

export function keptDraft(): Draft | null {
  const kept = recall("draft");
  return isDraft(kept) ? kept : null;
}

let isFromOtherTab = false;
watchOtherTabs("draft", () => {
  isFromOtherTab = true;
});

/** Whether it was kept. Tabs share one place, so what another tab left there is set aside first. */
export function keepDraft(draft: Draft): boolean {
  const theirs = isFromOtherTab && keptDraft();
  if (theirs) setAside(theirs);
  isFromOtherTab = false;
  return remember("draft", draft);
}

/** Newest first. */
export function earlierDrafts(): Draft[] {
  const kept = recall("earlier");
  return Array.isArray(kept) ? kept.filter(isDraft) : [];
}

export function isSameWriting(one: Draft, other: Draft): boolean {
  return one.source.trim() === other.source.trim() && one.name === other.name && one.ftp === other.ftp;
}

/** A draft that was only looked at is still where it came from, and would push out those that are nowhere else. */
export function setAside(draft: Draft): void {
  if (!draft.isEdited || draft.source.trim() === "") return;
  const drafts = [draft, ...earlierDrafts().filter((earlier) => !isSameWriting(earlier, draft))].slice(0, MOST_EARLIER);
  while (drafts.length > 1 && JSON.stringify(drafts).length > MOST_EARLIER_CHARS) drafts.pop();
  remember("earlier", drafts);
}
