import { basename, dirname, join } from 'node:path';

import type { Split } from '../dataset.js';
import { linesOf } from '../lines.js';
import type { Row } from '../rows.js';
import { type Folder, folderWith, Source } from '../source.js';
import { markedSplit, SPLIT_ORDER } from '../splits.js';
import { chain, type Format } from './format.js';

const TEXTS = 'seq.in';
const LABELS = 'label';

/** A file of texts, and the file that has the intent of each on the same line. */
interface Pair {
  readonly texts: Source;
  readonly labels?: Source;
  /** The name of its folder, where that is one of several splits. */
  readonly splitName?: string;
}

/** The layout of Snips and ATIS: `seq.in` and `label`, in a folder or in one for each split. */
export const seqIn: Format = {
  name: 'seq.in with label',

  recognises: async (source) => (await pairsIn(source)).length > 0,

  async read(source) {
    const parts = [];
    for (const { texts, labels, splitName } of await pairsIn(source)) {
      if (!labels) throw texts.fault(undefined, `no file called "${LABELS}" beside it`);
      const location = { file: texts.path, place: 'its folder' };
      const split = splitName ? markedSplit(splitName, location) : undefined;
      const rows = rowsOf(texts, await linesOf(texts), await linesOf(labels), split);
      parts.push({ rows, rank: split ? SPLIT_ORDER.indexOf(split) : 0 });
    }
    return chain(parts.sort((a, b) => a.rank - b.rank).map(({ rows }) => rows));
  },
};

async function pairsIn(source: Source): Promise<Pair[]> {
  if (basename(source.path) === TEXTS) {
    return [
      { texts: source, labels: new Source(join(dirname(source.path), LABELS), source.options) },
    ];
  }
  const pairIn = (folder: Folder | undefined, splitName?: string): Pair[] => {
    const texts = folder?.get(TEXTS);
    return texts ? [{ texts, labels: folder?.get(LABELS), splitName }] : [];
  };

  const pairs: Pair[] = [];
  for (const [name, child] of (await folderWith(source, /^(?:train|test)/i)) ?? []) {
    pairs.push(...pairIn(await child.folder(), name));
  }
  return pairs.length > 0 ? pairs : pairIn(await folderWith(source, /^seq\.in$/));
}

function* rowsOf(
  source: Source,
  texts: readonly string[],
  labels: readonly string[],
  split?: Split,
): Generator<Row> {
  if (texts.length !== labels.length) {
    const lengths = `ends at line ${texts.length}, and "${LABELS}" at line ${labels.length}`;
    throw source.fault(undefined, `${lengths}; they must pair line by line`);
  }
  for (const [index, text] of texts.entries()) {
    const label = labels[index];
    if (text.trim() === '' && label.trim() === '') continue;
    yield { text, label, split, file: source.path, place: `line ${index + 1}` };
  }
}
