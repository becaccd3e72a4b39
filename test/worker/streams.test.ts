import { beforeAll, describe, expect, test, vi } from "vitest";
import { FakeIntervals } from "../support/fake-intervals/index.ts";
import { linkedRider, type RideCall, type Rider } from "../support/linked-rider.ts";
import { recordRide, seededRandom } from "../support/recordings.ts";

let rider: Rider;
let small: RideCall;
beforeAll(async () => {
  rider = await linkedRider();
  small = rider.ride({ watts: [0, 5, 2, 8, 8, 1, 3], smo2: [0, 1, 4, null, 16] }, { id: "i7" });
});

const activity_id = "i7";
const detected = {
  activity_id,
  stream: "watts",
  resolved_handle: "watts",
  smooth_type: null,
  start_sec: 0,
  end_sec: 7,
};
const range = (length, from = 0) => Array.from({ length }, (_, index) => from + index);

describe("results", () => {
  test("get_activity_streams", async () => {
    expect(await small("get_activity_streams", { streams: ["fixed_watts", "smo2", "constructor"] })).toEqual({
      activity_id,
      duration_seconds: 7,
      start_sec: 0,
      end_sec: 7,
      sample_rate_hz: 1,
      streams: { fixed_watts: [0, 5, 2, 8, 8, 1, 3], smo2: [0, 1, 4, null, 16] },
      missing_streams: ["constructor"],
      available_streams: ["time", "watts", "smo2"],
    });
  });

  test("keeps longitudes, flags and every digit, and says what it cannot read", async () => {
    const latlng = { data: [51.1234567891, null], data2: [-1.5, null] };
    const call = rider.ride({ moving: [true, false], latlng, hrv: [[800, 810], null], broken: { data: {} } });
    expect(await call("get_activity_streams", { streams: ["latlng", "moving", "hrv", "broken"] })).toMatchObject({
      streams: { latlng: [[51.1234567891, -1.5], null], moving: [1, 0] },
      missing_streams: ["broken"],
      notes: [expect.stringContaining("hrv")],
    });
  });

  test("detect_threshold_crossings", async () => {
    const args = { stream: "watts", threshold: 5, direction: "rising", min_duration_seconds: 2, include_stream: true };
    expect(await small("detect_threshold_crossings", { ...args, end_sec: 1e12 })).toEqual({
      ...detected,
      threshold: 5,
      direction: "rising",
      crossings: [{ sec: 3, direction: "rising", value_at_crossing: 8 }],
      intermediate_stream: {
        handle: "watts",
        start_sec: 0,
        end_sec: 7,
        sample_rate_hz: 1,
        values: [0, 5, 2, 8, 8, 1, 3],
      },
    });
  });

  test("detect_peaks_nadirs", async () => {
    expect(await small("detect_peaks_nadirs", { stream: "watts", type: "peaks", min_prominence: 1 })).toEqual({
      ...detected,
      type: "peaks",
      events: [{ sec: 4, type: "peak", value: 8, prominence: 7 }],
    });
  });

  test("detect_plateaus", async () => {
    const args = { stream: "watts", method: "absolute", center: 5, tolerance: 3, min_duration_seconds: 2 };
    expect(await small("detect_plateaus", args)).toEqual({
      ...detected,
      method: "absolute",
      plateaus: [{ start_sec: 1, end_sec: 5, duration_s: 4, mean_value: 5.75, sd_value: 2.87 }],
    });
  });

  test("compute_epoch_stats", async () => {
    const args = { streams: ["smo2", "temp"], epoch_seconds: 4, stats: ["median", "sd"] };
    const none = { n: 0, median: null, sd: null };
    expect(
      await small("compute_epoch_stats", { ...args, exclude_windows: [{ start_sec: 2, end_sec: 4 }] }),
    ).toMatchObject({
      epoch_seconds: 4,
      missing_streams: ["temp"],
      epochs: [
        {
          start_sec: 0,
          end_sec: 4,
          stats: { smo2: { n: 2, n_excluded: 2, median: 0.5, sd: expect.closeTo(Math.SQRT1_2, 3) }, temp: none },
        },
        { start_sec: 4, end_sec: 5, stats: { smo2: { n: 1, n_excluded: 0, median: 16, sd: null }, temp: none } },
      ],
    });
  });

  test("compute_correlation_window", async () => {
    const call = rider.ride({ a: [1, 2, 3, 4, 5], b: [2, 1, 4, 3, 5], late: [9, 1, 2, 3, 4, 5], time: range(6) });
    const args = { stream_a: "a", stream_b: "b", start_sec: 0, end_sec: 5 };
    const one = await call("compute_correlation_window", { ...args, include_streams: true });
    expect(one).toMatchObject({ ...args, lag_seconds: 0, n_samples: 5, pearson_r: 0.8, p_value: 0.1041 });
    expect(one.note).toContain("autocorrelation");
    expect(one.intermediate_streams.stream_b).toEqual({ handle: "b", values: [2, 1, 4, 3, 5] });

    const { scan, best } = await call("compute_correlation_window", {
      ...args,
      stream_b: "late",
      lag_scan_seconds: [9, 0, 1, 2],
    });
    expect(scan[0]).toEqual({ lag_seconds: 9, n_samples: 0, pearson_r: null, p_value: null });
    expect(best).toEqual({ lag_seconds: 1, n_samples: 5, pearson_r: 1, p_value: 0 });
    expect(await call("compute_correlation_window", { ...args, lag_scan_seconds: [9] })).toMatchObject({
      best: null,
      p_value_adjusted: null,
    });
  });

  test("is not impressed by two unrelated streams once they are smoothed", async () => {
    const random = seededRandom(4);
    const call = rider.ride({ a: range(3600).map(random), b: range(3600).map(random) });
    const args = { stream_a: "a", stream_b: "b", start_sec: 0, end_sec: 3600, smooth_window_seconds: 120 };
    const result = await call("compute_correlation_window", args);
    expect(result.p_value).toBeLessThan(0.001);
    expect(result.p_value_adjusted).toBeGreaterThan(0.05);
    expect(result.n_effective).toBeLessThan(200);
  });

  test("smooth_stream", async () => {
    expect(
      await small("smooth_stream", {
        stream: "smo2",
        window_seconds: 2,
        start_sec: 1,
        return_values: true,
        downsample_hz: 0.6,
      }),
    ).toEqual({
      activity_id,
      handle: "smo2~mean:2",
      source: "smo2",
      window_seconds: 2,
      smooth_type: "trailing_mean",
      start_sec: 1,
      end_sec: 5,
      length: 4,
      n_samples: 4,
      sample_rate_hz: 0.5,
      requested_downsample_hz: 0.6,
      summary: { mean: 5.75, sd: 6.98, min: 0.5, max: 16 },
      values: [1.5, 10],
    });
  });

  test("compute_derivative", async () => {
    expect(await small("compute_derivative", { stream: "smo2", order: "both", return_values: true })).toMatchObject({
      source: "smo2",
      sample_rate_hz: 1,
      derivatives: {
        d1: { handle: "smo2~d:1", order: 1, length: 5, n_samples: 4, summary: { mean: 3 }, values: [1, 2, 3, 6, null] },
        d2: { handle: "smo2~d:2", order: 2, values: [1, 1, 2, 3, null] },
      },
    });
    const { derivatives } = await small("compute_derivative", { stream: "smo2", order: "1", smooth_window_seconds: 3 });
    expect(derivatives).toEqual({ d1: expect.objectContaining({ handle: "smo2~mean:3~d:1" }) });
  });

  test("extract_segment", async () => {
    expect(
      await small("extract_segment", {
        streams: ["watts", "smo2"],
        start_sec: 3,
        end_sec: 99,
        smooth_window_seconds: 3,
      }),
    ).toEqual({
      activity_id,
      window_start_sec: 3,
      window_end_sec: 99,
      smooth_type: "trailing_mean",
      sample_rate_hz: 1,
      streams: { watts: [5, 6, 5.667, 4], smo2: [2.5, 10] },
    });
  });

  test("align_events_to_stream", async () => {
    const args = { streams: ["watts"], events_sec: [0, 6], pre_seconds: 1, post_seconds: 2 };
    const summary = { watts: { mean_by_offset: [1, 1.5, 5], sd_by_offset: [null, 2.121, null] } };
    expect(await small("align_events_to_stream", { ...args, summary_stats: true })).toMatchObject({
      streams: ["watts"],
      window: { pre_seconds: 1, post_seconds: 2, length: 3 },
      events: [
        { onset_sec: 0, windows: { watts: [null, 0, 5] } },
        { onset_sec: 6, windows: { watts: [1, 3, null] } },
      ],
      summary,
    });
    const only = await small("align_events_to_stream", { ...args, summary_only: true });
    expect([only.summary, only.events]).toEqual([summary, undefined]);
  });
});

describe("true time", () => {
  test.each([1, 5])("holds across a ten-minute stop, recorded every %d s", async (every) => {
    const call = rider.ride(
      recordRide(
        [
          [600, 100],
          [600, null],
          [300, 200],
          [300, 300],
        ],
        { every },
      ),
    );
    const crossed = await call("detect_threshold_crossings", { stream: "watts", threshold: 250, direction: "both" });
    expect(crossed).toMatchObject({ crossings: [{ sec: 1500 }], pauses: [{ start_sec: 601 - every, end_sec: 1200 }] });
    const window = { start_sec: 595, end_sec: 1205 };
    const { streams } = await call("extract_segment", { streams: ["watts", "watts~mean:900", "watts~d:1"], ...window });
    expect(streams["watts~mean:900"]).toEqual(streams.watts);
    expect(streams["watts~d:1"]).toEqual(streams.watts.map((watts) => watts && 0));
  });

  test("names each epoch or bucket that holds both sides of a pause", async () => {
    const call = rider.ride(
      recordRide([
        [700, 100],
        [100, null],
        [700, 200],
      ]),
    );
    const notesOf = async (size, start_sec) => {
      const window = { streams: ["watts"], start_sec, end_sec: 1500 };
      const results = [
        await call("compute_epoch_stats", { ...window, epoch_seconds: size, stats: ["mean"] }),
        await call("extract_segment", { ...window, downsample_hz: 1 / size }),
        await call("get_activity_streams", { ...window, downsample_hz: 1 / size }),
      ];
      return results.map(({ notes }) => notes);
    };
    expect(await notesOf(300, 10)).toEqual(Array(3).fill([expect.stringContaining("before and after: 610.")]));
    for (const [size, start] of [
      [200, 0],
      [300, 100],
      [300, 800],
    ])
      expect(await notesOf(size, start)).toEqual(Array(3).fill(undefined));
  });

  test("says so when there is no time stream", async () => {
    const call = rider.ride({ watts: [1, 2], time: { data: null } });
    expect(await call("get_activity_streams", { streams: ["watts"] })).toMatchObject({
      streams: { watts: [1, 2] },
      notes: [expect.stringContaining("no time stream")],
    });
  });
});

describe("long output", () => {
  const random = seededRandom(1);
  const [watts, smo2] = [range(18_000).map(() => Math.round(400 * random())), range(18_000).map(() => -1e4 * random())];
  const streams = ["watts", "smo2"];
  let call: RideCall;
  beforeAll(() => {
    const unchecked = rider.ride({ watts, smo2 });
    call = async (name, args) => {
      const result = await unchecked(name, args);
      expect(result.error).toBeUndefined();
      expect(JSON.stringify(result).length).toBeLessThanOrEqual(60_000);
      return result;
    };
  });

  async function pages(name, args, argument, next) {
    const all = [await call(name, args)];
    expect(all[0].notes.join()).toContain(argument);
    while (all.at(-1)[next]) all.push(await call(name, { ...args, [argument]: all.at(-1)[next] }));
    return all;
  }

  test("pages raw streams without losing a sample", async () => {
    const all = await pages("get_activity_streams", { streams }, "start_sec", "next_start_sec");
    expect(all.flatMap((page) => page.streams.watts)).toEqual(watts);
    expect(all.flatMap((page) => page.streams.smo2)).toEqual(smo2);
  });

  test("pages crossings, epochs and events", async () => {
    const crossing = { stream: "watts", threshold: 100.5, direction: "rising", include_stream: true };
    const crossings = (await pages("detect_threshold_crossings", crossing, "skip", "next_skip")).flatMap(
      (page) => page.crossings,
    );
    expect(crossings.map(({ sec }) => sec)).toEqual(
      range(18_000).filter((at) => watts[at - 1] < 100.5 && watts[at] > 100.5),
    );

    const epochs = await pages(
      "compute_epoch_stats",
      { streams, epoch_seconds: 10, stats: ["mean"] },
      "start_sec",
      "next_start_sec",
    );
    expect(epochs.flatMap((page) => page.epochs.map((epoch) => epoch.start_sec))).toEqual(
      range(1800).map((at) => 10 * at),
    );

    const aligned = { streams, events_sec: range(40, 900), pre_seconds: 100, post_seconds: 200, summary_stats: true };
    const events = await pages("align_events_to_stream", aligned, "events_sec", "next_events_sec");
    expect(events.flatMap((page) => page.events.map((event) => event.onset_sec))).toEqual(aligned.events_sec);
  });

  test.each([
    ["extract_segment", { streams, start_sec: 0, end_sec: 18_000 }],
    ["smooth_stream", { stream: "smo2", window_seconds: 5, return_values: true }],
    ["compute_derivative", { stream: "smo2", order: "both", return_values: true }],
    [
      "align_events_to_stream",
      { streams, events_sec: [9000], pre_seconds: 9000, post_seconds: 9000, summary_stats: true },
    ],
    [
      "compute_correlation_window",
      {
        stream_a: "watts",
        stream_b: "smo2",
        start_sec: 0,
        end_sec: 5000,
        lag_scan_seconds: range(401),
        include_streams: true,
      },
    ],
  ])("downsamples %s, and says so", async (name, args) => {
    expect((await call(name, args)).notes.join()).toMatch(/Downsampled to fit: each value is the mean of \d+ s/);
  });

  test("leaves an hour of power and heart rate whole", async () => {
    const hour = rider.ride({ watts: watts.slice(0, 3600), heartrate: Array(3600).fill(150) });
    const result = await hour("extract_segment", { streams: ["watts", "heartrate"], start_sec: 0, end_sec: 3600 });
    expect(result.streams.watts).toEqual(watts.slice(0, 3600));
  });

  test("refuses work that cannot fit, and names a request that does", async () => {
    const long = rider.ride({ watts: [1, 2, 3], time: [0, 1, 500_000] });
    const scan = { stream_a: "watts", stream_b: "watts", start_sec: 0, end_sec: 500_000, lag_scan_seconds: range(100) };
    expect((await long("compute_correlation_window", scan)).error).toMatch(/a window of at most 22000 s/);
    expect((await long("compute_correlation_window", { ...scan, end_sec: 22_000 })).scan).toHaveLength(100);
    expect((await long("compute_derivative", { stream: "watts~d:2", order: 2 })).error).toMatch(
      /limit .* is 3; ask for fewer/,
    );
    expect((await long("compute_epoch_stats", { streams, epoch_seconds: 1, stats: ["sd"] })).error).toMatch(
      /epoch_seconds of 251 or more/,
    );
  });
});

describe("refusals", () => {
  const segment = { streams: ["watts"], start_sec: 0, end_sec: 5 };
  const epochs = { streams: ["watts"], epoch_seconds: 1, stats: ["mean"] };
  const aligned = { streams: ["watts"], events_sec: [1], pre_seconds: 1, post_seconds: 1 };
  const scan = { stream_a: "watts", stream_b: "smo2", start_sec: 0, end_sec: 5 };

  test.each([
    ["extract_segment", { ...segment, start_sec: 9 }, /end_sec: must be after start_sec/],
    ["extract_segment", { ...segment, start_sec: -1 }, /start_sec: must be 0 or more/],
    ["extract_segment", { ...segment, streams: [] }, /streams: must not be empty/],
    [
      "extract_segment",
      { ...segment, streams: ["watts", "watts~mean:0"] },
      /streams\[1\]: "mean:0" is not an operation/,
    ],
    ["extract_segment", { ...segment, streams: ["__proto__"] }, /"__proto__" is not a stream/],
    ["extract_segment", { ...segment, streams: ["watts~d:1"], smooth_window_seconds: 3 }, /already has an operation/],
    ["extract_segment", { ...segment, downsample_hz: 1 }, /downsample_hz: must be above 0 and below 1/],
    ["get_activity_streams", { streams: ["watts~d:1"] }, /extract_segment takes handles/],
    ["smooth_stream", { stream: "watts~d:1", window_seconds: 3 }, /not the handle/],
    ["compute_derivative", { stream: "watts", order: 3 }, /order: must be one of 1, 2, both/],
    ["compute_epoch_stats", { ...epochs, end_sec: 1e9 }, /1000000000 epochs and the limit is 2000/],
    ["compute_epoch_stats", { ...epochs, end_sec: 1e12, epoch_seconds: 1e12 }, /end_sec: the limit is 7 days/],
    [
      "compute_epoch_stats",
      { ...epochs, exclude_windows: [{ start_sec: 3, end_sec: 1 }] },
      /exclude_windows\[0\].end_sec/,
    ],
    ["compute_correlation_window", { ...scan, lag_scan_seconds: range(5000) }, /lag_scan_seconds: the limit is 401/],
    ["align_events_to_stream", { ...aligned, events_sec: range(5000) }, /events_sec: the limit is 200/],
    ["align_events_to_stream", { ...aligned, post_seconds: 1e12 }, /keep pre_seconds \+ post_seconds to 250000/],
    [
      "detect_plateaus",
      { stream: "watts", method: "absolute", center: 1, min_duration_seconds: 1 },
      /tolerance: is required/,
    ],
  ])("%s refuses bad arguments before it fetches anything (%#)", async (name, args, message) => {
    const before = rider.fake.requests.length;
    const { status, body } = await rider.user.tool(name, { activity_id, ...args });
    expect([status, body.error]).toEqual([400, expect.stringMatching(message)]);
    expect(rider.fake.requests).toHaveLength(before);
  });

  test("lists the streams that exist", async () => {
    expect((await small("smooth_stream", { stream: "SmO2", window_seconds: 3 })).error).toBe(
      'The activity has no stream "SmO2"; did you mean "smo2"? It has time, watts, smo2.',
    );
  });

  test("says where the recording ends", async () => {
    expect((await small("extract_segment", { ...segment, start_sec: 7, end_sec: 9 })).error).toMatch(/must be below 7/);
  });

  test("explains a Strava activity", async () => {
    const { id } = rider.fake.athlete.addStravaStub("2026-01-01T08:00:00");
    expect((await rider.user.tool("extract_segment", { activity_id: id, ...segment })).body.error).toMatch(
      /came from Strava.*directly/,
    );
  });
});

test("fetches only the streams that it needs, in one request", async () => {
  const before = rider.fake.requests.length;
  await small("extract_segment", { streams: ["smo2~d:1", "smo2~mean:3"], start_sec: 0, end_sec: 5 });
  expect(rider.fake.requests.slice(before)).toMatchObject([
    { path: "/api/v1/activity/i7/streams", query: { types: "time,smo2" } },
  ]);
});

test("never shows one user what another fetched", async () => {
  const args = { streams: ["watts"], start_sec: 0, end_sec: 2 };
  expect((await small("extract_segment", args)).streams.watts).toEqual([0, 5]);
  const other = await linkedRider(new FakeIntervals({ apiKey: "another0intervals0key" }));
  expect((await other.user.tool("extract_segment", { activity_id, ...args })).status).toBe(404);
  const theirs = other.ride({ watts: [7, 7] }, { id: activity_id });
  expect((await theirs("extract_segment", args)).streams.watts).toEqual([7, 7]);
  vi.stubGlobal("fetch", rider.fake.fetch);
  expect((await small("extract_segment", args)).streams.watts).toEqual([0, 5]);
});
