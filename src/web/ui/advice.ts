// Readers and writers advise in terms of tool arguments and JSON keys. Here that advice becomes what a rider can do.

type Rewording = [RegExp, string];

const ON_ANY_PAGE: Rewording[] = [
  [/\bpass ftp\b/, "enter your FTP"],
  [/needs an FTP: enter your FTP/, "needs your FTP"],
  [/use format fit or garmin/, "use .fit or Garmin .json"],
  [/^(Invalid spec: )?spec: /, "$1"],
  [/^line(?= \d)/, "Line"],
];

const WITHOUT_JSON: Rewording[] = [
  [/, or set w_prime_j/, ""],
  [/set ramp_steps to make it a staircase/, "write it as several steps to keep its shape"],
  [/^pool_length_m: is not given(.*); set it.*/, "no pool length is given$1; switch to JSON to set one"],
  [/power_pct \S+ is (\S+ of FTP),/, "the power is $1,"],
  [/power_w (\S+) is (\S+ of FTP),/, "$1 W is $2,"],
  [/power_(?:pct|w) is 0(.*); type "free"/, "the power is 0$1; freeride"],
  [/(?:from|to)_(?:pct|w) \S+ is /, "one end of the ramp is "],
  [/, which allow_extreme_power permits/, "; check the figure and the FTP"],
  [/; this looks like a unit mix-up.*/, "; check the figure, its unit and the FTP"],
];

function reworded(finding: string, rewordings: Rewording[]): string {
  return rewordings.reduce((text, [pattern, words]) => text.replace(pattern, words), finding);
}

export function forRider(finding: string): string {
  return reworded(finding, ON_ANY_PAGE);
}

/** For one who is writing text, and has no keys to set. */
export function forTextWriter(finding: string): string {
  return reworded(forRider(finding), WITHOUT_JSON);
}
