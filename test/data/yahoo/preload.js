import { fakeYahoo } from "./fake-yahoo.js";

globalThis.fetch = fakeYahoo(JSON.parse(process.env.FAKE_YAHOO));
