import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { readPosts } from "../../src/data/files/posts.js";
import { Scorer } from "../../src/learn/text/scorer.js";
import { mean } from "../../src/math/statistics.js";
import { agree, type PeerTiming, report, runPeer, scratchFolder, type Timing } from "../harness.js";

const MODEL = "distilbert/distilbert-base-uncased-finetuned-sst-2-english";
const TWEETS = 300;

const data = process.env.CREDENCE_TEST_DATA;
if (!data) {
  console.error("The sentiment benchmark needs real tweets in CREDENCE_TEST_DATA, and was skipped.");
  process.exit();
}
const models = process.env.CREDENCE_TEST_MODELS ?? "bench/.build/models";
execFileSync(".ci/prepare-models", [models], { stdio: "inherit" });

const all = (await readPosts(join(data, "stocknet/posts.csv.gz"))).texts;
const warmUp = all.slice(0, 4);
const texts = all.slice(all.length >> 1, (all.length >> 1) + TWEETS);

/** One pass, since a second would come from the cache. Both sides have loaded the model and run it. */
async function measure(quantised: boolean): Promise<Timing & { scores: Float64Array }> {
  const source = { model: join(models, "distilbert"), downloads: "", quantised, threads: 1 };
  const scorer = new Scorer(source, scratchFolder());
  await scorer.score(warmUp);
  const start = performance.now();
  const scores = await scorer.score(texts);
  const seconds = (performance.now() - start) / 1000;
  await scorer.dispose();
  return { seconds, peakMb: process.resourceUsage().maxRSS / 1024, scores };
}

const { scores: rough, ...quantised } = await measure(true);
const { scores: exact, ...full } = await measure(false);
const { plain, prepared, scores } = runPeer<{ plain: PeerTiming; prepared: PeerTiming; scores: number[] }>(
  "sentiment",
  { model: MODEL, warmUp, texts },
  process.env.CREDENCE_BENCH_TORCH,
);

const work = `DistilBERT on ${TWEETS} tweets (${new Set(texts).size} distinct)`;
const agreement = agree("scores", exact, scores, 1e-3);
const gap = mean(scores.map((score, place) => Math.abs(score - rough[place])));
const flipped = scores.filter((score, place) => score * rough[place] < 0).length;
if (gap > 0.1) throw new Error(`8-bit scores differ by ${gap} on average`);
const cost = `scores move by ${gap.toFixed(3)} on average; ${flipped} change sign`;
report({ work, ours: full, peer: plain, agreement });
report({ work: `${work}, in 8 bits`, ours: quantised, peer: plain, target: 2, agreement: cost });
report({
  work: "the same in 32 bits, the peer given distinct texts by length",
  ours: full,
  peer: prepared,
  agreement,
});
