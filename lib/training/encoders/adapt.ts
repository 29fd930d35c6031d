import { loadPretrained, type Pretrained } from '../../pretrained/index.js';
import { missingCharacters } from '../../text/subwords.js';
import type { SubwordSpec } from '../../text/tokenizer.js';
import type { EncoderJob } from './encoder.js';
import { randomValues, spreadOf } from './random-vectors.js';

/** More than any script has in common use. */
const MOST_ADDED = 8192;
/** Of the training characters. Past this the cause is a script, not a few emoji. */
const NOTABLY_UNREADABLE = 0.2;

export interface Adapted extends Pretrained {
  readonly tokenizer: SubwordSpec;
}

/** A pretrained model, with a token and a random vector for each training character that it lacks. */
export async function loadAdapted(source: string, job: EncoderJob): Promise<Adapted> {
  const { rows, random, signal, notify, report } = job;
  const model = await loadPretrained(source, {
    signal,
    onDownload: (progress) => report({ type: 'download', ...progress }),
  });
  const { shape, weights, definition } = model;
  const tokenizer: SubwordSpec = {
    kind: 'subwords',
    definition,
    firstAdded: shape.vocabulary,
    added: [],
    hasMarks: true,
    limit: shape.positions,
  };
  const texts = rows.train.map(({ text }) => text);
  const { characters, share } = await missingCharacters(tokenizer, texts, signal);
  if (share > NOTABLY_UNREADABLE) {
    notify(
      `${source} cannot read ${Math.round(100 * share)}% of the training characters, and will know ` +
        'nothing of their meaning; sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2 ' +
        'reads over 50 languages',
    );
  }
  const added = characters.slice(0, MOST_ADDED);
  if (added.length === 0) return { ...model, tokenizer };

  const known = weights.vectors;
  const vectors = new Float32Array(known.length + added.length * shape.width);
  const spread = spreadOf([known.subarray(-256 * shape.width)]);
  vectors.set(known);
  vectors.set(randomValues(vectors.length - known.length, spread, random), known.length);
  return {
    ...model,
    shape: { ...shape, vocabulary: shape.vocabulary + added.length },
    weights: { ...weights, vectors },
    tokenizer: { ...tokenizer, added },
  };
}
