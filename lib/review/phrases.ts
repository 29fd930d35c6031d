// A review in words, alike at the terminal and on the labelling page.
import { percent } from '../evaluation/figures.js';
import { grouped, plural } from '../evaluation/phrases.js';
import type { Drift, IntentDrift } from './drift.js';
import type { Review } from './review.js';
import type { Topic } from './topics.js';

/** With fewer usual rows, a rise of ten points could well be missed. */
const ENOUGH_ROWS = 200;

export function logsText({ messages, distinctMessages, readMessages, rejected }: Review): string {
  const sample = readMessages < distinctMessages ? `, by a sample of ${grouped(readMessages)}` : '';
  return `${plural(messages, 'message')}, ${grouped(distinctMessages)} distinct. The model rejects ${percent(rejected)}${sample}.`;
}

export const topicTitle = ({ keyWords }: Topic): string => keyWords.join(', ') || '(no words)';

function changeText({ intent, change, share, usualShare }: IntentDrift): string {
  const what =
    change === 'unfamiliar'
      ? 'of the messages nearest to it are unfamiliar'
      : 'of the familiar messages';
  return `${intent}: ${percent(share)} ${what}, against ${percent(usualShare)}`;
}

export function driftTexts(
  drift: Drift | null,
  most: number,
): { verdict: string; details: string[] } {
  if (!drift) {
    const verdict =
      'Drift cannot be judged: the model has no record of rows that were new to it. Calibrating it on labelled traffic adds one.';
    return { verdict, details: [] };
  }
  const { drifted, share, usualShare, usualRows, source, intents } = drift;
  const shares = `${percent(share)} of the new messages are unfamiliar to the model, against ${percent(usualShare)} of the ${plural(usualRows, `${source} row`)} that set its thresholds.`;
  const caveat =
    !drifted && usualRows < ENOUGH_ROWS ? ' So few rows can show only a large change.' : '';
  return {
    verdict: `${drifted ? 'This traffic has drifted' : 'No drift shows'}: ${shares}${caveat}`,
    details: [
      ...intents.slice(0, most).map(changeText),
      ...(intents.length > most ? [`and ${grouped(intents.length - most)} more`] : []),
    ],
  };
}
