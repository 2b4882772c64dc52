import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { readBeliefs } from "../../src/alphas/beliefs/read.js";
import { readLabelled } from "../../src/cli/sentiment/labelled.js";
import { readPosts } from "../../src/data/files/posts.js";
import { headlinesCsv, TINY_BERT } from "../learn/text/support.js";
import { runCommand } from "../support/command.js";
import { credence, fixture, folderWith } from "../support/files.js";

const { texts, tiny } = fixture("sentiment");
const POSTS = `Date;Tweet;Change;Score\n2021-03-01;${texts[0]};-3;\n2021-03-02;=1+1;2;0,5\n2021-03-03;;0;\n`;

const HIDE_PACKAGE = `export const resolve = (name, context, next) =>
  next(name === "@huggingface/transformers" ? "not-installed" : name, context);`;
const asModule = (code) => `data:text/javascript,${encodeURIComponent(code)}`;
const register = asModule(`import { register } from "node:module"; register("${asModule(HIDE_PACKAGE)}");`);

const toArgs = (line) => [
  "sentiment",
  ...line.split(" ").map((word) => (word === "TINY" ? TINY_BERT : word)),
];
const sentiment = (cwd, line) => runCommand(toArgs(line), { cwd });
const withoutPackage = (cwd, line) =>
  credence(toArgs(line), { cwd, env: { ...process.env, NODE_OPTIONS: `--import ${register}` } });

describe("score", () => {
  test("fills in the missing scores, keeps the rest, and needs no model a second time", async () => {
    const cwd = folderWith({ "posts.csv": POSTS });
    expect((await sentiment(cwd, "score posts.csv --model TINY --out scored.csv.gz")).stderr).toMatch(
      /Scored 1 of 3/,
    );
    const { scores } = await readPosts(join(cwd, "scored.csv.gz"));
    expect([...scores]).toEqual([expect.closeTo(tiny[0], 5), 0.5, Number.NaN]);
    expect(withoutPackage(cwd, "score posts.csv --model TINY").stdout).toBe(
      `Date,Tweet,Change,score\n2021-03-01,${texts[0]},-3,${scores[0]}\n2021-03-02,'=1+1,2,0.5\n2021-03-03,,0,\n`,
    );
  });

  test("gives the install command without the optional package", () => {
    const { status, stderr } = withoutPackage(
      folderWith({ "posts.csv": "text\nup\n" }),
      "score posts.csv --model TINY",
    );
    expect([status, stderr]).toEqual([
      1,
      expect.stringMatching(/^error: .*npm install @huggingface\/transformers.*\n$/),
    ]);
  });

  test("replaces no file but an earlier result", async () => {
    const cwd = folderWith({ "posts.csv": POSTS });
    expect((await sentiment(cwd, "score posts.csv --model TINY --out posts.csv")).stderr).toMatch(
      /not an earlier result/,
    );
    expect(readFileSync(join(cwd, "posts.csv"), "utf8")).toBe(POSTS);
  });
});

test("beliefs writes the study's two files, which read back as views", async () => {
  const posts = ["01-05,$B,0.2", "01-06,$B,0.4", "01-07,$A,0.1", "02-01,$A $B,0", "03-01,$A,1"];
  const cwd = folderWith({
    "posts.csv": `date,text,score\n${posts.map((post) => `2021-${post}\n`).join("")}`,
  });
  const { stderr } = withoutPackage(cwd, "beliefs posts.csv --symbols B,A --to 2021-02-28 --out out");
  expect(stderr).toMatch(/2 absolute and 1 relative beliefs to out, as of 2021-02-02/);
  const [absolute, relative] = ["absolute", "relative"].map((kind) =>
    join(cwd, `out/nlp_${kind}_beliefs.csv`),
  );
  const cells = (file) =>
    readFileSync(file, "utf8")
      .split("\n", 2)
      .map((line) => line.split(","));
  const sigmoid = (x) => 1 / (1 + Math.exp(-15 * x));
  const positive = (2 * sigmoid(0.3) + 0.5) / 3;
  const near = (...values) =>
    values.map((value) => expect.toSatisfy((cell) => Math.abs(cell - value) < 1e-12));
  expect(cells(absolute)).toEqual([
    ["Ticker", "ExpectedReturn", "ProbabilityPositive", "Confidence"],
    ["B", ...near(0.03, positive, 2 * positive - 1)],
  ]);
  expect(cells(relative)).toEqual([
    ["Asset_A", "Asset_B", "MeanRelativeReturn", "StdRelativeReturn", "ProbabilityOutperform"],
    ["B", "A", ...near(0.015, 0.15 * Math.sqrt(0.02), (sigmoid(0.2) + 0.5) / 2)],
  ]);
  expect(await readBeliefs(relative, { asOf: "2021-02-02" })).toMatchObject([{ symbol: "B", versus: "A" }]);
});

test("evaluate sets a trained model beside its base, and reads numbered labels as training did", async () => {
  const cwd = folderWith({ "labelled.csv": headlinesCsv([0, 2, 1]) });
  const trained = await sentiment(
    cwd,
    "train labelled.csv --model TINY --labels bearish,bullish,neutral --out tuned",
  );
  expect(trained.stdout).toMatch(/On 4 held-out texts/);
  const { models } = JSON.parse(
    (await sentiment(cwd, "evaluate labelled.csv --model tuned --json --out out")).stdout,
  );
  expect(models).toMatchObject([
    { name: "base", model: TINY_BERT, count: 36 },
    {
      name: "tuned",
      accuracy: 1,
      macroF1: 1,
      confusion: [
        [12, 0, 0],
        [0, 12, 0],
        [0, 0, 12],
      ],
    },
  ]);
  expect(models[0].accuracy).toBeLessThan(0.6);
  expect(readFileSync(join(cwd, "out/report.html"), "utf8")).toContain("Confusion matrix: tuned");
});

describe("labels", () => {
  const read = (cells, names) => {
    const csv = `Sentence,Sentiment\n${cells.map((cell) => `#up we go,${cell}\n`).join("")}`;
    return readLabelled(join(folderWith({ "a.csv": csv }), "a.csv"), names);
  };

  test("need no header, and another encoding needs its name", async () => {
    const bytes = Buffer.from(
      'neutral,"A mill in Jyv\xe4skyl\xe4 ."\npositive,"Acme\x92s profit rose ."\n',
      "latin1",
    );
    const file = join(folderWith({ "a.csv": bytes }), "a.csv");
    await expect(readLabelled(file)).rejects.toThrow("--encoding windows-1252");
    expect(await readLabelled(file, undefined, "windows-1252")).toEqual({
      texts: ["A mill in Jyväskylä .", "Acme’s profit rose ."],
      labels: [1, 2],
    });
  });

  test.each([
    [["Bearish", "NEUTRAL.", "ｐｏｓｉｔｉｖｅ"]],
    [["-1", "0", "+1"]],
    [
      ["0.0", "2.0", "1.0"],
      ["bearish", "bullish", "neutral"],
    ],
  ])("%j are negative, neutral and positive", async (cells, names) => {
    expect((await read(cells, names)).labels).toEqual([0, 1, 2]);
  });

  test.each([
    [["0", "1", "2"], /line 2: Sentiment is "0", which has no name.*--labels/],
    [["positive", "good"], /line 3: Sentiment is "good"/],
    [["positive", ""], /line 3: Sentiment is ""/],
    [["-1", "2"], /is not -1, 0 or 1/],
  ])("%j are refused", async (cells, message) => {
    await expect(read(cells)).rejects.toThrow(message);
  });
});
