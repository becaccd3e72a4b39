// Build outputs that are the same on every machine, and safe to read while another build runs.
import { existsSync, mkdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { zipSync } from "fflate";

/** A zip holds local time, so a date built in local time gives the same bytes in every zone. */
const FIXED_TIME = new Date(2000, 0, 1, 12);

/** `files` maps each path in the archive to its text or bytes. */
export function zipOf(files) {
  const entries = Object.entries(files).map(([path, content]) => [path, Buffer.from(content)]);
  return zipSync(Object.fromEntries(entries), { level: 9, mtime: FIXED_TIME });
}

/** Replaces the file in one step. An unchanged file is left alone, so that no watcher starts another build. */
export function writeIfChanged(path, content, mode = 0o644) {
  if (existsSync(path) && readFileSync(path).equals(Buffer.from(content))) return;
  mkdirSync(dirname(path), { recursive: true });
  const draft = `${path}.${process.pid}.tmp`;
  writeFileSync(draft, content, { mode });
  renameSync(draft, path);
}
