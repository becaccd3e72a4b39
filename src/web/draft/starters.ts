import type { Draft } from "./draft.ts";

export type Starter = Pick<Draft, "name" | "source"> & { purpose?: string };

const SWEET_SPOT: Starter = {
  name: "Sweet spot 3x12",
  purpose: "Long efforts just under threshold",
  source: `Warmup
- 10m ramp 50-75%
- Opener 30s 115% 105rpm
- 2m30s 55%

3x
- Stay smooth 12m 91% 90rpm
- Recover 4m 55%

Cooldown
- 9m ramp 65-45%
`,
};

export const STARTERS: Starter[] = [
  SWEET_SPOT,
  {
    name: "VO2 max 5x3",
    purpose: "Hard three-minute efforts to raise the ceiling",
    source: `Warmup
- 12m ramp 50-80%
- 3m 55%

5x
- Hard and even 3m 115% 100rpm
- Recover 3m 50%

Cooldown
- 10m ramp 60-45%
`,
  },
  {
    name: "Over-unders",
    purpose: "Learn to recover while still working",
    source: `Warmup
- 12m ramp 50-80%

4x
- Under 2m 92%
- Over 1m 108%

- Recover 6m 55%

4x
- Under 2m 92%
- Over 1m 108%

Cooldown
- 8m ramp 60-45%
`,
  },
  {
    name: "Endurance with sprints",
    purpose: "Ninety easy minutes that keep the legs awake",
    source: `Warmup
- 10m ramp 45-65%

5x
- Steady 13m45s 68%
- Sprint 15s 155% 110rpm

Cooldown
- 10m 50%
`,
  },
  {
    name: "Track 6x800",
    purpose: "A run at 5 km pace: change the paces to yours",
    source: `Warmup
- 2km 5:45-6:15/km Pace

6x
- Fast 800mtr 4:15-4:25/km Pace
- Recovery jog 400mtr 6:15-6:45/km Pace

Cooldown
- 1.5km 6:00-6:30/km Pace
`,
  },
  {
    name: "Swim 10x100",
    purpose: "Even hundreds on short rest: change the paces to yours",
    source: `Warmup
- 400mtr 2:10-2:20/100m Pace

10x
- Strong 100mtr 1:45-1:50/100m Pace
- Rest 20s

Cooldown
- 200mtr 2:15-2:25/100m Pace
`,
  },
];

export const BLANK: Starter = { name: "New workout", source: "" };

export const EXAMPLE: Draft = {
  name: SWEET_SPOT.name,
  source: SWEET_SPOT.source,
  mode: "text",
  sport: "",
  ftp: "250",
  tags: "",
  hasExampleFtp: true,
};
