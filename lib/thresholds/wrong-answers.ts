// A threshold that bounds the share of answers that are wrong. That share need not rise with the
// threshold, so no order statistic bounds it. Each threshold is tested instead, from strict to loose,
// until one fails ("learn then test", Angelopoulos and others 2021).
import { OutscopeError } from '../errors.js';
import { copiesIn } from '../repeats.js';
import { binomialTail } from '../statistics.js';
import { type Budget, justBelow, rowsTail, type ScoredSampleRow, textsNeeded } from './budget.js';

/** What a threshold answers. A text is wrong if any copy is, and answered if any is. */
interface Tally {
  readonly threshold: number;
  readonly texts: number;
  readonly wrongTexts: number;
  readonly rows: number;
  readonly wrongRows: number;
  /** Of each text's wrong rows. */
  readonly squares: number;
}

/** Each threshold answers this much more than the last, since a test takes time by the errors. */
const GROWTH = 1.002;

/** Each run of tests starts at this many times the answers of the one before. */
const START_SPACING = 1.5;

function talliesOf(sample: readonly ScoredSampleRow[]): Tally[] {
  const texts = copiesIn(sample)
    .map((copies) => ({
      score: copies.reduce((least, { score }) => Math.min(least, score), Infinity),
      rows: copies.length,
      wrong: copies.filter(({ label, candidate }) => label !== candidate).length,
    }))
    .filter(({ score }) => score < Infinity)
    .sort((left, right) => left.score - right.score);
  const tallies: Tally[] = [];
  const sums = { texts: 0, wrongTexts: 0, rows: 0, wrongRows: 0, squares: 0 };
  texts.forEach(({ score, rows, wrong }, at) => {
    sums.texts++;
    sums.wrongTexts += Math.sign(wrong);
    sums.rows += rows;
    sums.wrongRows += wrong;
    sums.squares += wrong ** 2;
    const next = texts.at(at + 1)?.score;
    if (next === undefined) tallies.push({ ...sums, threshold: score });
    else if (next > score && sums.texts >= GROWTH * (tallies.at(-1)?.texts ?? 0)) {
      tallies.push({ ...sums, threshold: justBelow(next) });
    }
  });
  return tallies;
}

/**
 * The loosest threshold that is shown to keep the budget. One early mistake would end a single run of
 * tests, so several start afresh further on, each with its share of the chance to err.
 */
export function wrongAnswerCut(sample: readonly ScoredSampleRow[], budget: Budget): number {
  const { rate, confidence } = budget;
  const tallies = talliesOf(sample);
  const all = tallies.at(-1)?.texts ?? 0;
  const firstStart = (runs: number): number => textsNeeded(rate, (1 - confidence) / runs);
  let runs = 1;
  while (firstStart(runs + 1) * START_SPACING ** runs <= all) runs++;

  const chance = (1 - confidence) / runs;
  let [nextStart, isRunning] = [firstStart(runs), false];
  let loosest: Tally | undefined;
  let started = 0;
  for (const tally of tallies) {
    for (; started < runs && tally.texts >= nextStart; started++) {
      nextStart *= START_SPACING;
      isRunning = true;
    }
    isRunning &&=
      binomialTail(tally.wrongTexts, tally.texts, rate) <= chance &&
      (tally.wrongRows === 0 || rowsTail(tally, rate) <= chance);
    if (isRunning) loosest = tally;
  }
  if (loosest) return loosest.threshold;
  const surest = tallies.find(({ texts }) => texts >= firstStart(runs)) ?? tallies.at(-1);
  throw new OutscopeError(
    'INVALID_DATA',
    `these rows cannot show that any threshold keeps wrong answers within ${rate}: of the ` +
      `${surest?.texts ?? 0} distinct texts that the model is surest of, it gets ${surest?.wrongTexts ?? 0} wrong; ` +
      'add more rows, teach the model, or allow a higher rate',
  );
}
