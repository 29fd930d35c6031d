import { encoderWeightShapes } from '../../addon/network.js';
import { paced } from '../../pace.js';
import { SubwordTokenizer } from '../../text/subwords.js';
import { loadAdapted } from './adapt.js';
import type { TokenTable } from './bilstm.js';
import type { EncoderJob } from './encoder.js';
import { forEachStates } from './layer-states.js';
import { quantized } from './quantize.js';

/** Of the values, as in word vector files, for which the BiLSTM's defaults were chosen. */
const SPREAD = 0.4;

/** Takes the mean vector off each, and scales them all to `SPREAD`. */
async function standardise(
  vectors: Float32Array,
  size: number,
  signal?: AbortSignal,
): Promise<void> {
  const rows = vectors.length / size;
  const means = new Float64Array(size);
  let meanSquare = 0;
  await paced(rows, signal, (row) => {
    let squares = 0;
    for (let at = 0; at < size; at++) {
      means[at] += vectors[row * size + at] / rows;
      squares += vectors[row * size + at] ** 2;
    }
    meanSquare += squares / rows;
  });
  const variance = means.reduce((rest, mean) => rest - mean * mean, meanSquare) / size;
  const factor = SPREAD / Math.sqrt(variance);
  await paced(rows, signal, (row) => {
    for (let at = 0; at < size; at++) {
      vectors[row * size + at] = (vectors[row * size + at] - means[at]) * factor;
    }
  });
}

/** Gives each of a transformer's tokens the state that it has as a text of its own. */
export async function subwordTable(source: string, job: EncoderJob): Promise<TokenTable> {
  const { shape, weights, tokenizer } = await loadAdapted(source, job);
  const { vocabulary, width } = shape;
  const reader = new SubwordTokenizer(tokenizer);
  const [start, ...end] = reader.encode('').tokens;
  const length = 2 + end.length;
  const texts = {
    tokens: new Int32Array(vocabulary * length),
    offsets: Int32Array.from({ length: vocabulary + 1 }, (_, text) => text * length),
  };
  for (let token = 0; token < vocabulary; token++) {
    texts.tokens.set([start, token, ...end], token * length);
  }

  const vectors = new Float32Array(vocabulary * width);
  const served = await quantized(weights, encoderWeightShapes(shape), job.signal);
  await forEachStates(
    { shape: { ...shape, layers: Number(process.env.XL ?? shape.layers) }, weights: served },
    texts,
    { ...job, task: 'deriving token vectors' },
    (states, first) => {
      for (let text = 0; text < states.length / width / length; text++) {
        const begin = (text * length + 1) * width;
        vectors.set(states.subarray(begin, begin + width), (first + text) * width);
      }
    },
  );
  await standardise(vectors, width, job.signal);
  const { unknownToken } = reader;
  if (unknownToken !== undefined) vectors.fill(0, unknownToken * width, (unknownToken + 1) * width);
  return {
    tokenizer: { ...tokenizer, hasMarks: false },
    vectorSize: width,
    vectors,
    isPretrained: true,
  };
}
