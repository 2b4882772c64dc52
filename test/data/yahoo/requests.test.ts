import { setTimeout as sleep } from "node:timers/promises";
import { expect, test, vi } from "vitest";
import { fakeYahoo, json, weekdays } from "./fake-yahoo.js";
import { contentsOf, fetchAll, rowsOf } from "./support.js";

const stock = { closes: weekdays("2020-01-06", "2020-01-10"), sector: "Energy" };
const many = (length) => Object.fromEntries(Array.from({ length }, (_, index) => [`S${index}`, stock]));
const isChart = (url) => url.pathname.includes("/chart/");
const statuses = ({ outcomes }) => outcomes.map(({ status }) => status);
const broken = () => new ReadableStream({ pull: (controller) => controller.error(new Error("terminated")) });

const troubles = [
  ["429", () => new Response("Too Many Requests", { status: 429 }), /status 429/],
  ["503", () => new Response("<html>", { status: 503 }), /status 503/],
  ["a cut reply", () => new Response('{"chart":{"result":[{"me'), /cut short/],
  ["a dropped connection", () => new Response(broken()), /connection.*terminated/],
  ["no answer", () => new Promise(() => {}), /did not answer within/],
  ["a stalled body", () => new Response(new ReadableStream()), /did not answer within/],
];

test.each(troubles)("%s is retried, and fails only its own symbol", async (_, reply, message) => {
  const printed = ["log", "warn", "error"].map((method) => vi.spyOn(console, method));
  let troubled = 0;
  const intercept = (url) =>
    isChart(url) &&
    (url.pathname.endsWith("/S0") || (url.pathname.endsWith("/S1") && troubled++ < 1)) &&
    reply();
  const result = await fetchAll(many(3), { intercept, retries: 2, timeoutSeconds: 0.5 });
  expect(statuses(result)).toEqual(["failed", "added", "added"]);
  expect(result.outcomes[0].error).toMatch(message);
  expect(result.requests.filter((url) => url.pathname.endsWith("/S0"))).toHaveLength(3);
  expect(printed.flatMap((spy) => spy.mock.calls)).toEqual([]);
});

test("the wait doubles, and is at least what Yahoo asks for", async () => {
  const times = [];
  const intercept = (url) =>
    isChart(url) &&
    times.push(performance.now()) < 4 &&
    new Response("", { status: 429, headers: times.length === 3 ? { "retry-after": "0.4" } : {} });
  await fetchAll(many(1), { intercept, backOffSeconds: 0.05 });
  for (const [retry, least] of [45, 95, 395].entries())
    expect(times[retry + 1] - times[retry]).toBeGreaterThan(least);
});

test("an unknown symbol is asked for once, and alone it writes nothing", async () => {
  const { outcomes, requests, out } = await fetchAll({}, { symbols: ["NOPE"] });
  expect(outcomes[0].error).toMatch(/does not know this symbol/);
  expect(requests).toHaveLength(1);
  expect(contentsOf(out)).toEqual({});
});

const meta = { exchangeTimezoneName: "UTC" };
test.each([
  [{}],
  [{ chart: { result: [] } }],
  [{ chart: { result: [{ meta, timestamp: [1, 2], indicators: { quote: [{ close: [1] }] } }] } }],
  [{ chart: { result: [{ meta, timestamp: [1], indicators: { quote: [{ close: ["x"] }] } }] } }],
])("a reply of another form fails its symbol: %#", async (body) => {
  const result = await fetchAll(many(2), { intercept: (url) => url.pathname.endsWith("/S0") && json(body) });
  expect(statuses(result)).toEqual(["failed", "added"]);
  expect(result.outcomes[0].error).toMatch(/Yahoo's reply/);
});

test("four requests are in flight at most, and their order changes no byte", async () => {
  let [open, most] = [0, 0];
  const intercept = async (url) => {
    most = Math.max(most, ++open);
    await sleep(url.pathname.endsWith("0") ? 30 : 5);
    open--;
  };
  const slow = await fetchAll(many(12), { intercept });
  expect(most).toBe(4);
  expect(contentsOf(slow.out)).toEqual(contentsOf((await fetchAll(many(12))).out));
});

test("a service that is down is not asked about every symbol", async () => {
  const result = await fetchAll(many(100), {
    intercept: () => new Response("", { status: 429 }),
    retries: 1,
  });
  expect(new Set(statuses(result))).toEqual(new Set(["failed"]));
  expect(result.requests.length).toBeLessThan(30);
});

test("an expired crumb is replaced", async () => {
  await fetchAll(many(1));
  const fetch = Object.assign(fakeYahoo(many(6)), { crumb: "another" });
  const { out } = await fetchAll(many(6), { fetch });
  expect(rowsOf(out, "securities.csv").map(({ sector }) => sector)).toEqual(Array(6).fill("Energy"));
});

test("sectors are fetched where the consent host redirects straight back", async () => {
  const redirect = (location) => new Response(null, { status: 302, headers: { location } });
  const intercept = (url) => {
    if (url.host === "guce.yahoo.com") return redirect("https://finance.yahoo.com/quote/AAPL?guccounter=1");
    return (
      url.host === "finance.yahoo.com" && !url.search && redirect("https://guce.yahoo.com/consent?gcrumb=a")
    );
  };
  const fetch = Object.assign(fakeYahoo(many(1), intercept), { crumb: "consented" });
  const { out } = await fetchAll(many(1), { fetch });
  expect(fetch.requests.map(({ host }) => host)).toContain("guce.yahoo.com");
  expect(rowsOf(out, "securities.csv")).toMatchObject([{ sector: "Energy" }]);
});

test("prices are kept when the company cannot be asked about, and the next fetch fills it in", async () => {
  const intercept = (url) => !isChart(url) && new Response("", { status: 500 });
  const { out, outcomes } = await fetchAll(many(1), { intercept });
  expect(outcomes[0]).toMatchObject({ status: "added", notes: [expect.stringMatching(/status 500/)] });
  await fetchAll(many(1), { out });
  expect(rowsOf(out, "securities.csv")).toMatchObject([{ symbol: "S0", sector: "Energy" }]);
});
