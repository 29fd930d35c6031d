import { countByIntent } from './examples.js';
import type { Lesson, ThresholdBasis, TrainingRecord } from './history.js';
import type { Model } from './model.js';

/** The names of a model's parts. */
export interface DetectorDescription {
  readonly encoder: string;
  readonly objective: string;
  readonly score: string;
  readonly threshold: string;
}

export interface IntentInfo {
  readonly intent: string;
  readonly threshold: number;
  /** Those that the head keeps; `null` under a trained head, which keeps none. */
  readonly examples: number | null;
}

/** What a model is made of, and how it came to be. A format 1 file recorded less, and has `null`s. */
export interface ModelInfo extends DetectorDescription {
  readonly id: string;
  /** `neighbours` keeps examples, and can be taught; `trained` is the objective's own last layer. */
  readonly head: 'neighbours' | 'trained';
  /** ISO 639-1 codes of the training rows' languages; `null` where messages are read whole. */
  readonly languages: readonly string[] | null;
  readonly training: TrainingRecord | null;
  /** One for each call of `teach` that stands, in order. */
  readonly lessons: readonly Lesson[];
  readonly intents: readonly IntentInfo[];
  readonly outOfScopeExamples: number | null;
  /** Whether the file holds the examples' texts. */
  readonly keepsTexts: boolean;
  readonly thresholdBasis:
    | (Omit<ThresholdBasis, 'lessons'> & {
        /** `false` if the model has been taught since, so that its `guarantees` no longer hold. */
        readonly isCurrent: boolean;
      })
    | null;
}

export function describe({ classifier, score, thresholdRule }: Model): DetectorDescription {
  const { encoder, objective } = classifier.settings;
  return { encoder, objective, score: score.name, threshold: thresholdRule };
}

export function infoOf(model: Model, id: string): ModelInfo {
  const { head, intents, cutting } = model.classifier;
  const { training, lessons, thresholdBasis } = model.history;
  const counts = head && countByIntent(head.examples);
  const examplesOf = (intent: string | null): number | null =>
    counts ? (counts.get(intent) ?? 0) : null;
  const currentOrNot = (basis: ThresholdBasis): ModelInfo['thresholdBasis'] => {
    const { source, inScopeRows, outOfScopeRows, shares, guarantees, move } = basis;
    const isCurrent = basis.lessons === lessons.length;
    const rows = { source, inScopeRows, outOfScopeRows, ...(move && { move }) };
    return { ...rows, ...(shares && { shares }), ...(guarantees && { guarantees }), isCurrent };
  };
  return structuredClone({
    id,
    ...describe(model),
    head: head ? 'neighbours' : 'trained',
    languages: cutting?.languages ?? null,
    training: training ?? null,
    lessons: lessons.map(
      ({ added, relabelled, known, newIntents, removedIntents, newCharacters }) => ({
        added,
        relabelled,
        known,
        newIntents,
        removedIntents,
        newCharacters,
      }),
    ),
    intents: intents.map((intent, at) => ({
      intent,
      threshold: model.thresholds[at],
      examples: examplesOf(intent),
    })),
    outOfScopeExamples: examplesOf(null),
    keepsTexts: head?.examples[0].text !== undefined,
    thresholdBasis: thresholdBasis ? currentOrNot(thresholdBasis) : null,
  });
}
