import fc from "fast-check";
import { DateTime } from "luxon";
import { expect, test } from "vitest";
import { formatDay } from "../../../src/data/day.js";
import { readPosts } from "../../../src/data/files/posts.js";
import { fileWith, load } from "../support.js";

async function knownOn(stamps, options, heading = "timestamp") {
  const file = fileWith("posts.csv", `${heading},score\n${stamps.map((stamp) => `${stamp},0`).join("\n")}`);
  return Array.from((await readPosts(file, options)).knownOn, formatDay);
}

test.each([
  ["2024-03-08T20:59:59Z", "2024-03-08"],
  ["2024-03-08T21:00:00Z", "2024-03-09"],
  ["2024-03-08T21:01:00Z", "2024-03-09"],
  ["2024-03-11T19:59:00Z", "2024-03-11"],
  ["2024-03-11T20:01:00Z", "2024-03-12"],
  ["2024-11-04T20:01:00Z", "2024-11-04"],
  ["2024-03-11 16:01", "2024-03-12"],
  ["2024-03-11 3:59 pm", "2024-03-11"],
  ["2024-03-12T05:01:00+09:00", "2024-03-12"],
  ["2024-03-11", "2024-03-12"],
  ["2024-03-11 00:00:00", "2024-03-12"],
])("a post at %s is known on %s", async (stamp, day) => expect(await knownOn([stamp])).toEqual([day]));

test("a time may have its own column, and a heading may give its zone", async () => {
  expect(await knownOn(["2024-03-11,15:00", "2024-03-11,17:00"], {}, "date,time")).toEqual([
    "2024-03-11",
    "2024-03-12",
  ]);
  expect(await knownOn(["2024-03-11 19:00"], {}, "Time (UTC)")).toEqual(["2024-03-11"]);
});

test.each(["America/New_York", "Australia/Sydney", "Asia/Kolkata"])(
  "days agree with Luxon in %s",
  async (zone) => {
    const times = fc.sample(fc.noBias(fc.integer({ min: 1.5e9, max: 1.7e9 })), 1500);
    const expected = times.map((time) => {
      const local = DateTime.fromSeconds(time, { zone });
      return local.plus({ days: local.toFormat("HH:mm") < "15:30" ? 0 : 1 }).toISODate();
    });
    expect(await knownOn(times, { timeZone: zone, closeTime: "15:30" })).toEqual(expected);
  },
);

const prices = "date,AA,BRK-B\n2024-03-11,1,2\n";

test("without a symbol column, cashtags place each post once, oldest first", async () => {
  const posts =
    'timestamp,text\n2024-03-12,"$aa and $AA.\n$BRK.B 🚀"\n2024-03-11,$AA\n2024-03-11,$AAPL US$AA $5\n';
  const { securities } = await load({ "prices.csv": prices, "posts.csv": posts });
  const both = "$aa and $AA.\n$BRK.B 🚀";
  expect(securities.map((security) => security.posts.texts)).toEqual([["$AA", both], [both]]);
});

test("the manifest gives the exchange's clock, and a newer one is refused", async () => {
  const files = { "prices.csv": prices, "posts.csv": "timestamp,symbol,score\n2024-03-11T07:00Z,AA,1\n" };
  const tokyo = { ...files, "credence.json": '{"format":1,"timeZone":"Asia/Tokyo","closeTime":"15:00"}' };
  expect(formatDay((await load(files)).securities[0].posts.knownOn[0])).toBe("2024-03-11");
  expect(formatDay((await load(tokyo)).securities[0].posts.knownOn[0])).toBe("2024-03-12");
  await expect(load({ ...files, "credence.json": '{"format":2}' })).rejects.toThrow(/format 2.*Upgrade/);
});

test("a score that is no sentiment is refused", async () => {
  const file = fileWith("posts.csv", "timestamp,text,score\n2024-03-11,up,412\n");
  await expect(readPosts(file)).rejects.toThrow(/line 2: score is "412"/);
});
