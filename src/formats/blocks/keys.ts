import type { Role } from "../../workout/model.ts";

export const BLOCK_TYPES = ["steady", "ramp", "free", "repeat"] as const;
export type BlockType = (typeof BLOCK_TYPES)[number];

export const BLOCK_ROLES = ["warmup", "interval", "recovery", "cooldown"] as const satisfies Role[];
export const BAND_MODES = ["flat", "by_role"] as const;
export const MAX_BAND_PERCENT = 50;

export const SPEC_KEYS: ReadonlySet<string> = new Set([
  "name",
  "ftp",
  "blocks",
  "description",
  "author",
  "filename",
  "garmin_target_band_pct",
  "garmin_bands",
  "allow_extreme_power",
  "w_prime_j",
  "ftp_source",
  "ftp_date",
  "comment",
]);

const COMMON = ["type", "duration", "cadence", "message", "hr_note", "role", "cues", "comment"];

export const BLOCK_KEYS: Record<BlockType, ReadonlySet<string>> = {
  steady: new Set([...COMMON, "power_pct", "power_w"]),
  ramp: new Set([...COMMON, "from_pct", "from_w", "to_pct", "to_w", "ramp_steps"]),
  free: new Set(COMMON),
  repeat: new Set(["type", "count", "blocks", "comment"]),
};
