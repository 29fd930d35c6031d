// The examples that a neighbour head keeps: their features and labels, and where each came from.
import { NOT_IN_USE, type NeighbourSettings } from '../addon/neighbour-head.js';
import { type NativeNeighbourHead, type OutputShape, runtime } from '../addon/runtime.js';
import { OUT_OF_SCOPE } from '../data/dataset.js';

export interface StoredExample {
  /** `null` for out of scope. */
  readonly intent: string | null;
  /** Of its text, under the model's salt. */
  readonly digest: bigint;
  /** The lesson that added it, from one; zero for training. */
  readonly lesson: number;
  /** Its place among that data's rows, from one; zero if it is its intent's name. */
  readonly row: number;
  /** The lesson that replaced or forgot it, or else zero. It stays, so that the lesson can be undone. */
  readonly removedBy: number;
  /** Whether the encoder never saw it, so that its left-out score is like that of a new request. */
  readonly setsThreshold: boolean;
  /** Whether its lesson was the first that the model had of its text. */
  readonly isNewText: boolean;
  /** Whether it has a word such as "not" or "no". */
  readonly isNegative: boolean;
  /** Only in a model that was trained to keep them. */
  readonly text?: string;
}

export interface Examples {
  readonly examples: readonly StoredExample[];
  /** [examples, dimensions], each row on a scale of its own. */
  readonly features: Int8Array;
}

export interface NeighbourHead extends Examples {
  readonly settings: NeighbourSettings;
}

export const isInUse = ({ removedBy }: StoredExample): boolean => removedBy === 0;

export const isName = ({ row }: StoredExample): boolean => row === 0;

export const isRowInUse = (example: StoredExample): boolean => isInUse(example) && !isName(example);

/** Each example's intent by number. */
export function labelsOf(
  examples: readonly StoredExample[],
  intents: readonly string[],
): Int32Array {
  const numbers = new Map<string | null, number>(intents.map((intent, at) => [intent, at]));
  numbers.set(null, OUT_OF_SCOPE);
  const labels = new Int32Array(examples.length);
  examples.forEach((example, at) => {
    const label = isInUse(example) ? numbers.get(example.intent) : NOT_IN_USE;
    if (label === undefined) throw new Error('an example has an intent that the model lacks');
    labels[at] = label;
  });
  return labels;
}

/** How many examples are in use for each intent, and for `null`. Names do not count. */
export function countByIntent(examples: readonly StoredExample[]): Map<string | null, number> {
  const counts = new Map<string | null, number>();
  for (const example of examples) {
    if (!isRowInUse(example)) continue;
    counts.set(example.intent, (counts.get(example.intent) ?? 0) + 1);
  }
  return counts;
}

export function openHead(
  { settings, examples, features }: NeighbourHead,
  intents: readonly string[],
  shape: OutputShape,
): NativeNeighbourHead {
  return new (runtime().NeighbourHead)(shape, settings, features, labelsOf(examples, intents));
}

/** The features of the examples at `places`, in that order. */
export function featuresAt<Out extends Int8Array | Float32Array>(
  { examples, features }: Examples,
  places: readonly number[],
  Type: new (length: number) => Out,
): Out {
  const width = features.length / examples.length || 0;
  const chosen = new Type(places.length * width);
  places.forEach((place, at) =>
    chosen.set(features.subarray(place * width, (place + 1) * width), at * width),
  );
  return chosen;
}

export function examplesAt(all: Examples, places: readonly number[]): Examples {
  return {
    examples: places.map((place) => all.examples[place]),
    features: featuresAt(all, places, Int8Array),
  };
}

export function joined(first: Examples, second: Examples): Examples {
  const features = new Int8Array(first.features.length + second.features.length);
  features.set(first.features);
  features.set(second.features, first.features.length);
  return { examples: [...first.examples, ...second.examples], features };
}
