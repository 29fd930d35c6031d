// The second stage: from an encoder and labelled rows to a head, with no gradient step.
import type { NeighbourSettings } from '../../addon/neighbour-head.js';
import type { Digests } from '../../model/digests.js';
import type { Classifier } from '../../model/model.js';
import { outputShapeOf, ServedNetwork } from '../../model/served-network.js';
import type { TrainingRow } from '../rows.js';
import type { Watch } from '../watch.js';
import { encodeTexts } from './encode.js';
import { examplesOf, nameExamples, withoutText } from './new-examples.js';
import { selectExamples } from './select.js';
import { mostInformativeRows } from './threshold-rows.js';

export interface HeadSettings extends NeighbourSettings {
  /** The most examples to keep, unless that leaves the intents under 16 each. */
  readonly mostExamples: number;
}

const EXAMPLES_AN_INTENT = 16;

export interface HeadJob extends Watch {
  /** In the order of their digests. */
  readonly rows: readonly TrainingRow[];
  /** Those of them that the encoder has not seen. */
  readonly unseen: ReadonlySet<TrainingRow>;
  readonly digests: Digests;
  readonly keepExamples: boolean;
  /** In place of the settings' bound on the examples. */
  readonly most?: number;
  readonly threads: number;
}

/** The same encoder, under a neighbour head in place of any that it was trained with. */
export async function fitHead(
  trained: Classifier,
  { mostExamples, ...settings }: HeadSettings,
  job: HeadJob,
): Promise<Classifier> {
  const { intents, tokenizer, cutting } = trained;
  const { rows, unseen, digests, threads, signal } = job;
  const encoder = {
    ...trained,
    shape: { ...trained.shape, cosineScale: undefined },
    weights: Object.fromEntries(
      Object.entries(trained.weights).filter(([name]) => !name.startsWith('head.')),
    ),
    head: { settings, examples: [], features: new Int8Array() },
  };

  let left = await mostInformativeRows(rows, signal);
  const isUnseen = (row: TrainingRow): boolean => unseen.has(row) && left-- > 0;
  const examples = [
    ...(await examplesOf(rows, { lesson: 0, cutting, isUnseen, needed: intents, signal })),
    ...nameExamples(intents, { intents, tokenizer, digests, lesson: 0 }),
  ];
  const network = new ServedNetwork(encoder, threads);
  const features = await encodeTexts(
    examples.map(({ text }) => text),
    network,
    job,
  ).finally(() => network.close());

  const head = await selectExamples(
    { settings, features, examples: job.keepExamples ? examples : examples.map(withoutText) },
    {
      ...{ intents, shape: outputShapeOf(encoder), threads, signal },
      most: job.most ?? Math.max(mostExamples, EXAMPLES_AN_INTENT * intents.length),
    },
  );
  return { ...encoder, head };
}
