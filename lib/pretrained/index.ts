import type { TransformerShape, Weights } from '../addon/network.js';
import { messageOf } from '../errors.js';
import { PieceReader } from '../text/pieces/reader.js';
import type { SubwordSpec } from '../text/tokenizer.js';
import { openCheckpoint } from './checkpoint.js';
import { readConfig } from './config.js';
import { type EncoderFiles, type PretrainedOptions, readJson, unsupported } from './files.js';
import { readPooling } from './pooling.js';
import { openSource } from './source.js';
import { convertWeights } from './weights.js';

export interface Pretrained {
  readonly shape: TransformerShape;
  /** By the names of `encoderWeightShapes`. Many are views of one buffer. */
  readonly weights: Weights;
  readonly definition: SubwordSpec['definition'];
  /** The dropout of hidden states that the model was trained with. */
  readonly dropout: number;
  /** The hub's commit; a folder has none. */
  readonly revision?: string;
}

/** Loads an encoder from a folder, or from the Hugging Face hub by `name` or `name@revision`. */
export async function loadPretrained(
  source: string,
  options: PretrainedOptions = {},
): Promise<Pretrained> {
  options.signal?.throwIfAborted();
  const files = await openSource(source, options);
  // The weights come last, so that a refusal costs no long download.
  const config = await readConfig(files);
  const shape = { ...config.shape, pooling: await readPooling(files) };
  const definition = await readDefinition(files, shape.vocabulary);
  const weights = await convertWeights(await openCheckpoint(files, options.signal), config, shape);
  await files.pin?.();
  return { shape, weights, definition, dropout: config.dropout, revision: files.revision };
}

async function readDefinition(
  files: EncoderFiles,
  vocabulary: number,
): Promise<SubwordSpec['definition']> {
  const definition = await readJson(files, 'tokenizer.json');
  try {
    const { startMarks, endMarks } = new PieceReader(definition, vocabulary);
    if (startMarks.length + endMarks.length === 0) throw new Error('it adds no start or end mark');
  } catch (cause) {
    throw unsupported(files.source, `its tokenizer.json is unusable: ${messageOf(cause)}`, cause);
  }
  return definition;
}
