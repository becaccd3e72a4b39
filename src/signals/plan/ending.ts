import { countValues, downsample, meanOf, type Series } from "../series.ts";
import { summarise } from "../statistics.ts";
import type { PlacedRide } from "./placement.ts";
import type { Profile } from "./profile.ts";
import { BIN_SECONDS } from "./resemblance.ts";

/** Ending the ride this near the end of the workout is finishing it. */
const FINISHING_SECONDS = 15;
/** Anything less is a weak finish to the last effort. */
const SHORTEST_GIVEN_UP = 60;
/** An effort is still being attempted while the power is this far from the easy steps' level towards its own. */
const ATTEMPTED = 0.25;

/** Where on the workout's clock the rider left it. */
export interface Ending {
  second: number;
  reason: "ride_ended" | "eased_off" | "power_lost";
}

/** Null if the rider finished. `pedalledUntil` is a second of `ride`, the power on the ride's own clock. */
export function endingOf(
  { watts, rideSeconds }: PlacedRide,
  profile: Profile,
  pedalledUntil: number,
  ride: Series,
): Ending | null {
  const reached = rideSeconds.findLastIndex((second) => second < pedalledUntil) + 1;
  const easedOff = easedOffAt(watts.subarray(0, reached), profile);
  if (easedOff !== null) return { second: easedOff, reason: "eased_off" };
  // Nobody pedals through a closing rest at zero watts.
  const due = profile.targets.findLastIndex((target) => target !== 0) + 1;
  if (due - reached <= FINISHING_SECONDS) return null;
  // A meter that falls silent while the recording goes on says nothing of what the rider did.
  const after = ride.subarray(pedalledUntil);
  const isSilent = after.length > FINISHING_SECONDS && countValues(after) === 0;
  return { second: reached, reason: isSilent ? "power_lost" : "ride_ended" };
}

/** The second of the workout from which the rider attempted no more efforts and only rode easily, if there is one. */
function easedOffAt(placed: Series, { targets, meanWatts, isSteady }: Profile): number | null {
  if (isSteady) return null;
  const planned = downsample(targets, BIN_SECONDS);
  const ridden = downsample(placed, BIN_SECONDS);
  const easy = meanOf(planned.filter((watts) => watts <= meanWatts));
  const hard = meanOf(planned.filter((watts) => watts > meanWatts));
  let givenUp = 0;
  let firstGivenUp = 0;
  for (let bin = ridden.length - 1; bin >= 0; bin--) {
    const target = planned[bin] as number;
    const watts = ridden[bin] as number;
    if (!(target > meanWatts) || Number.isNaN(watts)) continue;
    if (watts < easy + ATTEMPTED * (target - easy)) {
      givenUp += BIN_SECONDS;
      firstGivenUp = bin;
      continue;
    }
    const minutesAfter = downsample(ridden.subarray(firstGivenUp), 60 / BIN_SECONDS);
    return givenUp >= SHORTEST_GIVEN_UP && summarise(minutesAfter).max < (easy + hard) / 2
      ? firstGivenUp * BIN_SECONDS
      : null;
  }
  return null;
}
