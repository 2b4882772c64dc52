export { type ModelOptions, type ScoreOptions, scoreTexts } from "../alphas/sentiment/scoring.js";
export { SentimentAlpha, type SentimentOptions } from "../alphas/sentiment/sentiment-alpha.js";
