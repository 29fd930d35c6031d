import { forEachPaced } from '../../../pace.js';
import { loadPretrained, type Pretrained } from '../../../pretrained/index.js';
import { bucketsOf } from '../../../text/added-characters.js';
import { missingCharacters, SubwordTokenizer } from '../../../text/subwords.js';
import type { SubwordSpec } from '../../../text/tokenizer.js';
import { tokenizerFor } from '../../../text/tokenizers.js';
import { isInScope, type Row } from '../../rows.js';
import type { EncoderJob } from './encoder.js';
import { characterVectors, MOST_ADDED_CHARACTERS, SPREAD_ROWS } from '../../random-vectors.js';
import { repairsOf } from './spellings.js';
import { withoutScripts } from './trim.js';

/** Of the training characters. Past this the cause is a script, not a few emoji. */
const NOTABLY_UNREADABLE = 0.2;
/** An English vocabulary cuts an English word into about 1.1 pieces, and a Spanish one into 1.8. */
const NOTABLY_BROKEN_UP = 1.6;
/** A larger vocabulary is made for many languages, and cuts the words of each more finely. */
export const isMultilingual = ({ vocabulary }: { vocabulary: number }): boolean =>
  vocabulary > 100_000;
const ADVICE =
  'sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2 is made for many languages';

export interface Adapted extends Pretrained {
  readonly tokenizer: SubwordSpec;
  /** In the in-scope training rows, marks included. */
  readonly trainingTokens: number;
}

function withCharacters(model: Pretrained, buckets: readonly number[]): Pretrained {
  if (buckets.length === 0) return model;
  const { shape, weights } = model;
  const known = weights.vectors;
  const vectors = new Float32Array(known.length + buckets.length * shape.width);
  vectors.set(known);
  const last = known.subarray(-SPREAD_ROWS * shape.width);
  vectors.set(characterVectors(buckets, shape.width, last), known.length);
  const vocabulary = shape.vocabulary + buckets.length;
  return { ...model, shape: { ...shape, vocabulary }, weights: { ...weights, vectors } };
}

async function measure(
  spec: SubwordSpec,
  { rows, signal }: EncoderJob,
): Promise<{ tokens: number; piecesAWord: number }> {
  const tokenizer = tokenizerFor(spec);
  const marks = tokenizer.encode('').tokens.length;
  let [tokens, pieces, words] = [0, 0, 0];
  const add = (row: Row): void => {
    tokens += tokenizer.encode(row.text).tokens.length;
    // Without punctuation, which the words lack too.
    pieces += tokenizer.encode(row.words.join(' ')).tokens.length - marks;
    words += row.words.length;
  };
  await forEachPaced(rows.train.filter(isInScope), add, signal);
  return { tokens, piecesAWord: pieces / words };
}

/** A pretrained model, with a token and a random vector for each training character that it lacks. */
export async function loadAdapted(source: string, job: EncoderJob): Promise<Adapted> {
  const { rows, spareScripts, signal, notify, report } = job;
  const whole = await loadPretrained(source, {
    signal,
    onDownload: (progress) => report({ type: 'download', ...progress }),
    onRetry: notify,
  });
  const model = spareScripts ? await withoutScripts(whole, spareScripts, signal) : whole;
  const { shape, definition } = model;
  const plain: SubwordSpec = {
    kind: 'subwords',
    definition,
    firstAdded: shape.vocabulary,
    hasMarks: true,
    limit: shape.positions,
  };
  const reader = new SubwordTokenizer(plain);
  const texts = rows.learnt.map(({ text }) => text);
  const { characters, share } = await missingCharacters(reader, texts, signal);
  const addedBuckets = bucketsOf(characters.slice(0, MOST_ADDED_CHARACTERS));
  const repairs = job.choices.spelling ? await repairsOf(rows.learnt, reader, signal) : undefined;
  const tokenizer = { ...plain, addedBuckets, ...(repairs && { repairs }) };
  const { tokens, piecesAWord } = await measure(tokenizer, job);
  if (share > NOTABLY_UNREADABLE) {
    notify(
      `${source} cannot read ${Math.round(100 * share)}% of the training characters; ${ADVICE}`,
    );
  } else if (piecesAWord > NOTABLY_BROKEN_UP && !isMultilingual(whole.shape)) {
    notify(
      `${source} needs ${piecesAWord.toFixed(1)} pieces for a training word, so it may not know ` +
        `their language; ${ADVICE}`,
    );
  }
  return {
    ...withCharacters(model, addedBuckets),
    tokenizer,
    trainingTokens: tokens,
  };
}
