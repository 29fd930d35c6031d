// Why a text got its decision: the examples that voted on it, and the words that mattered.
import { rowOf } from '../scores/vectors.js';
import { MAX_CHARACTERS } from '../text/tokenize.js';
import { isName } from './examples.js';
import type { Classifier } from './model.js';
import type { Prediction } from './prediction.js';
import type { ServedNetwork } from './served-network.js';

/** An example that the model keeps, and that lies near the text. */
export interface NearExample {
  /** `null` for out of scope. */
  readonly intent: string | null;
  /** Only from a model that was trained with `keepExamples`. */
  readonly text?: string;
  /** The lesson that taught it, from one; zero for the training data. */
  readonly lesson: number;
  /** Its place among the rows of that data, from one; `null` if it is the intent's name. */
  readonly row: number | null;
  /** The cosine of their features. */
  readonly similarity: number;
  /** Its vote for its label. A text that is one of the examples gives that one about 1. */
  readonly weight: number;
}

export interface WordEffect {
  readonly word: string;
  /** Its place in the text, in UTF-16 code units. */
  readonly start: number;
  readonly end: number;
  /** How far the first candidate's logit falls without it. A negative one speaks against. */
  readonly effect: number;
}

/** A prediction with its grounds. They are those of its first candidate, even if it was rejected. */
export interface Explanation extends Prediction {
  /** The nearest examples of that intent, and the nearest of any other label. None under a trained head. */
  readonly examplesFor: readonly NearExample[];
  readonly examplesAgainst: readonly NearExample[];
  /** In the order of the text. */
  readonly words: readonly WordEffect[];
}

const EXAMPLES_A_SIDE = 3;
/** Each costs a prediction, and the default encoder reads about as many. */
const MOST_WORDS = 128;
const HAS_MEANING = /[^\p{White_Space}\p{P}]/u;

function wordsOf(text: string): Omit<WordEffect, 'effect'>[] {
  const segments = new Intl.Segmenter('en', { granularity: 'word' }).segment(
    text.slice(0, MAX_CHARACTERS),
  );
  return Array.from(segments)
    .filter(({ segment }) => HAS_MEANING.test(segment))
    .slice(0, MOST_WORDS)
    .map(({ segment, index }) => ({ word: segment, start: index, end: index + segment.length }));
}

function nearExamples(
  { head }: Classifier,
  network: ServedNetwork,
  features: Float32Array,
): NearExample[] {
  if (!head) return [];
  return network.votes(features).map(({ example: place, similarity, weight }) => {
    const example = head.examples[place];
    const { intent, text, lesson } = example;
    const row = isName(example) ? null : example.row;
    return { intent, ...(text !== undefined && { text }), lesson, row, similarity, weight };
  });
}

export async function explain(
  prediction: Prediction,
  classifier: Classifier,
  network: ServedNetwork,
): Promise<Explanation> {
  if (prediction.reason === 'empty' || prediction.reason === 'unknown-words') {
    return { ...prediction, examplesFor: [], examplesAgainst: [], words: [] };
  }
  // The grounds are in the part that decided.
  const { start: from, end: to } =
    prediction.requests.find(({ intent }) => intent === prediction.intent) ??
    network.cut(prediction.text).parts[0];
  const text = prediction.text.slice(from, to).slice(0, MAX_CHARACTERS);
  const words = wordsOf(text);
  const without = words.map(({ start, end }) => text.slice(0, start) + text.slice(end));
  const { features, logits } = await network.outputs([text, ...without]);

  const { intent } = prediction.candidates[0];
  const { classes, dimensions } = network.shape;
  const label = classifier.intents.indexOf(intent);
  const near = nearExamples(classifier, network, rowOf(features, dimensions, 0));
  return {
    ...prediction,
    examplesFor: near.filter((one) => one.intent === intent).slice(0, EXAMPLES_A_SIDE),
    examplesAgainst: near.filter((one) => one.intent !== intent).slice(0, EXAMPLES_A_SIDE),
    words: words.map(({ word, start, end }, at) => ({
      word,
      start: from + start,
      end: from + end,
      effect: logits[label] - logits[(at + 1) * classes + label],
    })),
  };
}
