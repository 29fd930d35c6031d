// A decision as a person reads it at a terminal.
import { percent } from '../evaluation/figures.js';
import type { Explanation, NearExample } from '../model/explain.js';
import type { Prediction, Reason, Request } from '../model/prediction.js';
import { quote } from '../text/quote.js';
import { type Line, styled } from './output.js';

const REJECTIONS: Partial<Record<Reason, string>> = {
  negated: '(negated)',
  'not-allowed': '(not allowed)',
  empty: '(empty)',
  'unknown-words': '(unknown words)',
};

/** An intent, or why there is none. */
export function decisionText(intent: string | null, reason: Reason = 'out-of-scope'): string {
  return intent ?? REJECTIONS[reason] ?? '(out of scope)';
}

/** The intent or why there is none, the confidence in that intent, the text, and any remarks. */
export function predictionColumns(prediction: Prediction): string[] {
  const { text, readAs, intent, reason, confidence, candidates, requests } = prediction;
  const sureness = intent === null ? '-' : confidence.toFixed(3);
  const others = requests.map((request) => request.intent).filter((other) => other !== intent);
  return [
    ...[decisionText(intent, reason), sureness, text],
    ...(readAs === undefined ? [] : [`(read as: ${readAs})`]),
    ...(reason === 'ambiguous' ? [`(ambiguous: or ${candidates[1].intent})`] : []),
    ...(others.length > 0 ? [`(also: ${others.join(', ')})`] : []),
  ];
}

/** The decision with its grounds, for someone who is trying a model out. */
export function decisionLines(prediction: Prediction): Line[] {
  const { text, intent, reason, score, threshold, candidates, requests, readAs } = prediction;
  const doubt = reason === 'ambiguous' ? `, or perhaps ${candidates[1].intent}` : '';
  const verdict = styled(
    reason === 'match' ? 'green' : 'yellow',
    `  ${decisionText(intent, reason)}${doubt}`,
  );
  if (reason === 'empty' || reason === 'unknown-words') return [verdict];
  const requestLine = (one: Request): string =>
    `  asks for ${one.intent} (${percent(one.confidence)}): ${quote(text.slice(one.start, one.end))}`;
  const side = score > threshold ? 'above' : 'within';
  const likeliest = candidates.map((one) => `${one.intent} ${percent(one.confidence)}`);
  return [
    verdict,
    ...(requests.length > 1 ? requests.map(requestLine) : []),
    ...(readAs === undefined ? [] : [styled('dim', `  read as: ${readAs}`)]),
    styled(
      'dim',
      `  score ${score.toPrecision(3)}, ${side} the threshold ${threshold.toPrecision(3)}`,
    ),
    styled('dim', `  likeliest: ${likeliest.join(', ')}`),
  ];
}

const WORDS_A_SIDE = 3;
/** Of the largest effect. A word below this is noise beside it. */
const NOTABLE_EFFECT = 0.2;

function exampleLine({ intent, text, lesson, row, similarity }: NearExample): string {
  const data = lesson === 0 ? 'the training data' : `lesson ${lesson}`;
  const place = row === null ? "the intent's name" : `row ${row} of ${data}`;
  const what = text === undefined ? place : `${quote(text)} (${place})`;
  return `    ${similarity.toFixed(2)}  ${decisionText(intent)}: ${what}`;
}

/** The text, its decision, and the examples and words behind the first candidate. */
export function explanationLines(explanation: Explanation): Line[] {
  const { text, candidates, examplesFor, examplesAgainst, words } = explanation;
  const [{ intent }] = candidates;
  const largest = Math.max(...words.map(({ effect }) => Math.abs(effect)));
  const wordLine = (side: string, sign: number): string[] => {
    const notable = words
      .filter(({ effect }) => sign * effect > NOTABLE_EFFECT * largest)
      .sort((left, right) => sign * (right.effect - left.effect))
      .slice(0, WORDS_A_SIDE);
    return notable.length > 0
      ? [`  words ${side}: ${notable.map(({ word }) => word).join(', ')}`]
      : [];
  };
  const listed = (side: string, examples: readonly NearExample[]): string[] =>
    examples.length > 0
      ? [`  nearest examples ${side}, by similarity:`, ...examples.map(exampleLine)]
      : [];
  return [
    styled('bold', text),
    ...decisionLines(explanation),
    ...wordLine(`for ${intent}`, 1),
    ...wordLine('against it', -1),
    ...listed(`for ${intent}`, examplesFor),
    ...listed('against it', examplesAgainst),
  ];
}
