// Made-up rides, the same on every run.

/** Uniform from 0 up to 1. */
export function seededRandom(seed: number): () => number {
  let state = Math.imul(seed + 1, 2654435761);
  return () => {
    state = (Math.imul(state, 1664525) + 1013904223) | 0;
    return (Math.imul(state ^ (state >>> 15), 2246822519) >>> 0) / 2 ** 32;
  };
}

/** Seconds and watts, with the watts at the end for a ramp. Null watts are a pause in the recording. */
export type Part = [seconds: number, watts: number | null, to?: number];

export const times = (count: number, ...parts: Part[]): Part[] => Array.from({ length: count }, () => parts).flat();

/** The streams that a device would record. `noise` is the most that a sample is off by, as a share of it. */
export function recordRide(parts: Part[], { noise = 0, seed = 1, every = 1 } = {}) {
  const random = seededRandom(seed);
  const time: number[] = [];
  const watts: number[] = [];
  let start = 0;
  for (const [seconds, from, to] of parts) {
    for (let second = 0; from !== null && second < seconds; second++) {
      if ((start + second) % every !== 0) continue;
      const level = from + (((to ?? from) - from) * (second + 0.5)) / seconds;
      time.push(start + second);
      watts.push(Math.round(level * (1 + noise * (2 * random() - 1))));
    }
    start += seconds;
  }
  return { time, watts };
}

/** Rolling roads with no plan: efforts of any length, coasting and the odd stop. */
export function freeRide(seconds: number, seed: number): Part[] {
  const random = seededRandom(seed);
  const parts: Part[] = [];
  for (let left = seconds; left > 0; left -= parts.at(-1)?.[0] ?? 0) {
    const kind = random();
    const length = Math.min(left, Math.ceil(10 + random() ** 3 * (kind < 0.2 ? 80 : 500)));
    parts.push([length, kind < 0.03 && parts.length > 0 ? null : kind < 0.2 ? 0 : 100 + random() * 220]);
  }
  return parts;
}
