// A small Yahoo behind a `fetch` function. Plain JavaScript, so that the built command can preload it.
const DAY = 86_400;
export const seconds = (time) => Date.parse(time) / 1000;
export const json = (body, status = 200) => new Response(JSON.stringify(body), { status });
const notFound = (key) =>
  json({ [key]: { result: null, error: { code: "Not Found", description: "No data" } } }, 404);

/** Traded closes by date for the weekdays of a range. */
export function weekdays(from, to, closeOn = () => 100) {
  const closes = {};
  for (let time = seconds(from); time <= seconds(to); time += DAY) {
    const date = new Date(time * 1000);
    const name = date.toISOString().slice(0, 10);
    if (date.getUTCDay() % 6 !== 0) closes[name] = closeOn(name);
  }
  return closes;
}

/** Adjusts traded figures for every split, and lists only the events in range, as Yahoo does. */
function chart(stock, query) {
  const { closes, splits = {}, dividends = {}, opensAt = 14.5 * 3600 } = stock;
  const stamp = (date) => seconds(date) + opensAt;
  const inRange = (date) => stamp(date) >= query.get("period1") && stamp(date) < query.get("period2");
  const factor = (date) =>
    Object.entries(splits).reduce((all, [on, ratio]) => (on > date ? all * ratio : all), 1);
  const dates = Object.keys(closes).sort().filter(inRange);
  const prices = dates.map((date) =>
    closes[date] === null ? null : Math.fround(closes[date] / factor(date)),
  );
  const listed = (events, fields) =>
    Object.fromEntries(
      Object.entries(events)
        .filter(([date]) => inRange(date))
        .map(([date, value]) => [stamp(date), { date: stamp(date), ...fields(value, date) }]),
    );
  const volume = dates.map((date) => (stock.volume ?? 1000) * factor(date));
  const result = {
    meta: {
      currency: stock.currency ?? "USD",
      exchangeTimezoneName: stock.timeZone ?? "America/New_York",
      currentTradingPeriod: { regular: { end: seconds(stock.sessionEnd ?? "2024-06-28T20:00Z") } },
    },
    timestamp: dates.length > 0 ? dates.map(stamp) : undefined,
    indicators: {
      quote: [dates.length > 0 ? { open: prices, high: prices, low: prices, close: prices, volume } : {}],
    },
    events: {
      splits: listed(stock.hidesSplits ? {} : splits, (ratio) => ({ numerator: ratio, denominator: 1 })),
      dividends: listed(dividends, (amount, date) => ({ amount: amount / factor(date) })),
    },
  };
  return json({ chart: { result: [result], error: null } });
}

function balanceSheets({ counts = {} }, query) {
  const type = `${query.get("type").match(/^annual|^quarterly/)[0]}OrdinarySharesNumber`;
  const entries = type.startsWith("annual") ? Object.entries(counts) : [];
  const result = {
    meta: { type: [type] },
    timestamp: entries.map(([date]) => seconds(date)),
    [type]: entries.map(([asOfDate, raw]) => ({ asOfDate, periodType: "12M", reportedValue: { raw } })),
  };
  return json({ timeseries: { result: [result], error: null } });
}

/**
 * `stocks` maps a symbol to its traded figures. `intercept(url, init)` may answer a request in Yahoo's place.
 * The function's `requests` lists the addresses it was asked for.
 */
export function fakeYahoo(stocks, intercept = () => undefined) {
  const fetch = async (address, init) => {
    const url = new URL(address);
    fetch.requests.push(url);
    const intercepted = await intercept(url, init);
    if (intercepted) return intercepted;
    if (url.host === "finance.yahoo.com") {
      return new Response("<html>", { headers: { "set-cookie": "A3=cookie; Domain=.yahoo.com; Path=/" } });
    }
    if (url.pathname.endsWith("/getcrumb")) return new Response(fetch.crumb);
    const [service, name] = url.pathname.split("/").slice(-2);
    const symbol = decodeURIComponent(name);
    if (!Object.hasOwn(stocks, symbol)) return notFound(service);
    const stock = stocks[symbol];
    if (service === "chart") return chart(stock, url.searchParams);
    if (service === "timeseries") return balanceSheets(stock, url.searchParams);
    if (url.searchParams.get("crumb") !== fetch.crumb || !init.headers.cookie.includes("A3=cookie")) {
      return json(
        { finance: { result: null, error: { code: "Unauthorized", description: "Invalid Crumb" } } },
        401,
      );
    }
    if (!stock.sector && !stock.quote) return notFound(service);
    return json({
      quoteSummary: { result: [{ price: stock.quote, summaryProfile: { sector: stock.sector } }] },
    });
  };
  return Object.assign(fetch, { requests: [], crumb: "crumb" });
}
