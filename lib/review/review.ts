import { OutscopeError } from '../errors.js';
import { Detector } from '../model/detector.js';
import type { Candidate } from '../model/prediction.js';
import {
  BOOLEANS,
  checkOptions,
  FUNCTIONS,
  numbers,
  SIGNALS,
  wholeNumbers,
} from '../option-ranges.js';
import { takeTurns } from '../pace.js';
import { Random } from '../random.js';
import { Census, weightOf } from './census.js';
import { type Drift, driftOf } from './drift.js';
import { masked } from './mask.js';
import { type Picked, pickQueue } from './queue.js';
import { readMessages } from './read.js';
import { findTopics, type Topic } from './topics.js';

/** A message to label. It has no `intent`, since a guess is no label. */
export interface QueueRow {
  readonly text: string;
  /** The model's decision; `null` for out of scope. */
  readonly guess: string | null;
  readonly candidates: readonly Candidate[];
  /** Its copies in the logs. */
  readonly count: number;
  /** Keep this on the labelled row: `teach`, `train` and `calibrate` go by it. */
  readonly drawn: 'chosen' | 'random';
  /** How many of its copies the random draw fell on; zero if it was chosen. */
  readonly draws: number;
  /** The place of its topic among `topics`, from one. */
  readonly topic: number | null;
}

export interface Review {
  /** In the logs, with repeats. */
  readonly messages: number;
  /** Texts that differ only in case, spacing or punctuation count as one. */
  readonly distinctMessages: number;
  /** How many of those the model read. Past 20,000, it reads the popular ones and a sample of the rest. */
  readonly readMessages: number;
  /** The share of the messages that the model rejects. */
  readonly rejected: number;
  /** The model's. */
  readonly intents: readonly string[];
  /** The most useful first. */
  readonly queue: readonly QueueRow[];
  /** The most worth adding first. */
  readonly topics: readonly Topic[];
  /** `null` if the model has no record of rows that it had not seen. */
  readonly drift: Drift | null;
}

/** Sent after each batch of the distinct messages that the model reads. */
export interface ReviewEvent {
  readonly type: 'reviewing';
  /** Of `rows`. */
  readonly done: number;
  readonly rows: number;
}

export interface ReviewOptions {
  /** Rows in the queue, up to 2,000. Default 100. */
  readonly count?: number;
  /** The share of them that are drawn at random, as error budgets need. Default 0.1. */
  readonly random?: number;
  /** Hide email addresses, and numbers of five digits or more. */
  readonly mask?: boolean;
  /** Default 1. */
  readonly seed?: number;
  readonly signal?: AbortSignal;
  readonly onProgress?: (progress: ReviewEvent) => void;
}

/** A topic of one message in a thousand then has twenty texts. */
const MOST_READ = 20_000;
/** More than a model reads, and less than a spreadsheet's cell holds. */
const MOST_CHARACTERS = 20_000;
const TEXTS_A_TURN = 500;

function refuse(problem: string): never {
  throw new OutscopeError('INVALID_ARGUMENT', `review: ${problem}`);
}

async function countMessages(
  texts: Iterable<unknown> | AsyncIterable<unknown>,
  { mask, seed = 1, signal }: ReviewOptions,
): Promise<Census> {
  const census = new Census(MOST_READ, seed);
  let place = 0;
  for await (const text of texts) {
    if (typeof text !== 'string') refuse(`text ${place + 1} must be a string`);
    const start = text.slice(0, MOST_CHARACTERS);
    census.add(mask ? masked(start) : start);
    if (++place % TEXTS_A_TURN === 0) await takeTurns(signal);
  }
  if (census.messages > 0) return census;
  throw new OutscopeError('INVALID_DATA', 'the logs hold no messages');
}

/** A usual spread of requests' scores: the one over which the log odds of being out of scope rise by two. */
export const scaleOf = (detector: Detector): number => 2 / detector.served.model.calibration.slope;

function queueRows(picks: readonly Picked[], topics: readonly Topic[]): QueueRow[] {
  const places = new Map(topics.flatMap(({ texts }, at) => texts.map((text) => [text, at + 1])));
  return picks.map(({ message: { text, count, prediction }, draws }) => ({
    text,
    guess: prediction.intent,
    candidates: prediction.candidates,
    count,
    drawn: draws > 0 ? 'random' : 'chosen',
    draws,
    topic: places.get(text) ?? null,
  }));
}

/** Documented where it is exported, in lib/index.ts. */
export async function review(
  detector: Detector,
  texts: Iterable<string> | AsyncIterable<string>,
  options: ReviewOptions = {},
): Promise<Review> {
  checkOptions('review', options, {
    count: wholeNumbers(1, 2000),
    random: numbers('from 0 to 1', (share) => share >= 0 && share <= 1),
    mask: BOOLEANS,
    seed: wholeNumbers(0, 2 ** 31 - 1),
    signal: SIGNALS,
    onProgress: FUNCTIONS,
  });
  if (!(detector instanceof Detector)) refuse('it needs a detector, from train or Detector.load');
  const given = Object(texts) as object;
  if (typeof texts === 'string' || !(Symbol.iterator in given || Symbol.asyncIterator in given)) {
    refuse('the texts must be an array or a stream of strings, such as `readLogs(path)` gives');
  }
  const { count = 100, random: randomShare = 0.1, seed = 1, signal, onProgress } = options;
  const { model, threads } = detector.served;
  const census = await countMessages(texts, options);
  const sample = census.sample();
  const onRead = (done: number): void =>
    onProgress?.({ type: 'reviewing', done, rows: sample.length });
  const messages = await readMessages(detector, sample, onRead, signal);

  const job = { scale: scaleOf(detector), threads, signal };
  const topics = await findTopics(messages, { ...job, head: model.classifier.head });
  const picks = await pickQueue(messages, { ...job, count, randomShare, random: new Random(seed) });
  const rejected = messages.filter(({ prediction }) => prediction.intent === null);
  return {
    messages: census.messages,
    distinctMessages: census.distinct,
    readMessages: messages.length,
    rejected: weightOf(rejected) / weightOf(messages),
    intents: detector.intents,
    queue: queueRows(picks, topics),
    topics,
    drift: driftOf(messages, model.history.thresholdBasis),
  };
}
