// Whether traffic differs from the rows that a model's thresholds were set on.
import { addTo } from '../groups.js';
import type { Familiarity, ThresholdBasis } from '../model/history.js';
import { fisherTail } from '../statistics.js';
import { weightOf } from './census.js';
import { isReadable, type ReadMessage } from './read.js';

/** A share of the logs, beside the same share of the rows that the thresholds were set on. */
export interface Shares {
  readonly share: number;
  readonly usualShare: number;
}

export interface IntentDrift extends Shares {
  readonly intent: string;
  /**
   * `unfamiliar`: more of the messages that lie nearest to it are unfamiliar. `more` and `fewer`: its share of
   * the familiar messages has changed, which only thresholds that were set on dev rows can show.
   */
  readonly change: 'unfamiliar' | 'more' | 'fewer';
}

/** The shares are of unfamiliar messages: those that score like the furthest twentieth of the usual in-scope rows. */
export interface Drift extends Shares {
  readonly drifted: boolean;
  /** How often unchanged traffic would differ this much, overall or in some intent. */
  readonly pValue: number;
  /** How many rows the logs were compared with. A few dozen show only a large change. */
  readonly usualRows: number;
  /** What they were. Real requests nearly always lie further from training rows than those do from one another. */
  readonly source: ThresholdBasis['source'];
  /** The surest change first. None unless the traffic has drifted. */
  readonly intents: readonly IntentDrift[];
}

type Judged = Pick<ReadMessage, 'weight' | 'margin'> & {
  readonly intent: string;
};

/** Of false alarms. Two thirds go to the test of all the messages, and the rest to those of the intents. */
const LEVEL = 0.03;
const FALSE_DISCOVERIES = 0.05;

interface Test extends Shares {
  readonly pValue: number;
}

/**
 * Whether more of the messages `count` than did of the usual rows. The share is with repeats; but people
 * try again, so only distinct texts count as evidence.
 */
function testRise(
  messages: readonly Judged[],
  counts: (message: Judged) => boolean,
  [usualPart, usualWhole]: readonly [number, number],
): Test {
  const share = weightOf(messages.filter(counts)) / weightOf(messages) || 0;
  const pValue = fisherTail(
    Math.round(share * messages.length),
    messages.length,
    usualPart,
    usualWhole,
  );
  return { share, usualShare: usualPart / usualWhole || 0, pValue };
}

const total = (known: readonly Familiarity[], column: 1 | 2): number =>
  known.reduce((sum, counts) => sum + counts[column], 0);

/** How many rows are labelled with each intent says nothing of traffic, unless they are dev rows. */
function testsOfMix(
  familiar: readonly Judged[],
  known: readonly Familiarity[],
): (Test & IntentDrift)[] {
  const all = total(known, 1);
  return known.flatMap(([intent, familiarRows]) => {
    const more = testRise(familiar, (one) => one.intent === intent, [familiarRows, all]);
    const { pValue } = testRise(familiar, (one) => one.intent !== intent, [
      all - familiarRows,
      all,
    ]);
    return [
      { ...more, intent, change: 'more' },
      { ...more, pValue, intent, change: 'fewer' },
    ];
  });
}

/** Like with like: training rows are scored whole, and dev rows by the part that decides them. */
function judged(message: ReadMessage, source: ThresholdBasis['source']): Judged {
  const { weight, whole, margin, prediction } = message;
  if (source === 'training' && isReadable(message)) return { weight, ...whole };
  return { weight, margin, intent: prediction.candidates[0].intent };
}

/** `null` for a model that has no record of those rows. */
export function driftOf(
  messages: readonly ReadMessage[],
  basis: ThresholdBasis | undefined,
): Drift | null {
  if (!basis?.usual) return null;
  const { move, source } = basis;
  const { line, counts: known } = basis.usual;
  const isUnfamiliar = ({ margin }: Judged): boolean => margin + (move?.shift ?? 0) >= line;
  // The usual rows were all new to the model.
  const fresh = messages.filter(({ isSeen }) => !isSeen).map((one) => judged(one, source));
  const usualRows = total(known, 1) + total(known, 2);
  const { pValue: ofAll, ...shares } = testRise(fresh, isUnfamiliar, [total(known, 2), usualRows]);

  const byIntent = new Map<string, Judged[]>();
  for (const message of fresh.filter(isReadable)) addTo(byIntent, message.intent, message);
  const usual = new Map(known.map(([intent, ...counts]) => [intent, counts]));
  const tests = Array.from(byIntent, ([intent, own]): Test & IntentDrift => {
    const [familiarRows, unfamiliarRows] = usual.get(intent) ?? [0, 0];
    return {
      ...testRise(own, isUnfamiliar, [unfamiliarRows, familiarRows + unfamiliarRows]),
      intent,
      change: 'unfamiliar',
    };
  });
  if (source === 'dev') {
    const familiar = fresh.filter((one) => !isUnfamiliar(one) && usual.has(one.intent));
    tests.push(...testsOfMix(familiar, known));
  }
  tests.sort((left, right) => left.pValue - right.pValue);

  // Bonferroni's correction for the alarm, and Benjamini and Hochberg's for the list.
  const pValue = Math.min(
    1,
    1.5 * ofAll,
    tests.length > 0 ? 3 * tests.length * tests[0].pValue : 1,
  );
  const drifted = pValue < LEVEL;
  const last = tests.findLastIndex(
    (test, at) => test.pValue <= (FALSE_DISCOVERIES * (at + 1)) / tests.length,
  );
  const intents = tests
    .slice(0, drifted ? last + 1 : 0)
    .map(({ intent, change, share, usualShare }) => ({ intent, change, share, usualShare }));
  return { drifted, pValue, ...shares, usualRows, source, intents };
}
