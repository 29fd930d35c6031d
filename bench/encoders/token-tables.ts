// The BiLSTM over each kind of token table, on CLINC-Small's dev rows.
import { basename, join } from 'node:path';

import { markdownTable } from 'markdown-table';

import { rowsFor } from '../../lib/data/dataset.js';
import { type Dataset, evaluate, loadDataset } from '../../lib/index.js';
import { Random } from '../../lib/parts.js';
import { megabytesOf, withModel } from '../support/models.js';
import { type Flags, points, remembered } from './study.js';

const TYPO_RATE = 0.3;

/** Swaps two neighbouring letters, never the first, in some of the words of four or more. */
function withTypos(rows: Dataset): Dataset {
  const random = new Random(1);
  const mistype = (word: string): string => {
    if (random.uniform() >= TYPO_RATE) return word;
    const at = 1 + random.below(word.length - 2);
    return word.slice(0, at) + word[at + 1] + word[at] + word.slice(at + 2);
  };
  return rows.map((row) => ({ ...row, text: row.text.replace(/[a-z]{4,}/g, mistype) }));
}

export async function tokenTableStudy(flags: Flags): Promise<string> {
  const clinc = await loadDataset(join(flags.data, 'clinc150', 'data_small.json'));
  // The preset does not train on out-of-scope rows, so those add to the dev rows' hundred.
  const dev = [
    ...rowsFor(clinc, 'dev'),
    ...rowsFor(clinc, 'train').filter(({ intent }) => intent === null),
  ].map(({ text, intent }) => ({ text, intent }));
  const tables: [string, string | undefined][] = [
    ['Subwords from all-MiniLM-L6-v2', undefined],
    ['Learned words', 'none'],
  ];
  if (flags.vectors) tables.push([`Word vectors from ${basename(flags.vectors)}`, flags.vectors]);

  const lines = [];
  for (const [title, vectors] of tables) {
    const options = { preset: 'energy', vectors, epochs: 20, threshold: 'in-scope' } as const;
    const cells = await remembered(flags, `table ${title}`, () =>
      withModel(clinc, options, async (detector) => {
        const figures = [];
        for (const rows of [dev, withTypos(dev)]) {
          const { inScopeAccuracy, auroc } = await evaluate(detector, rows);
          figures.push(points(inScopeAccuracy), points(auroc));
        }
        return [...figures, (await megabytesOf(detector)).toFixed(0)];
      }),
    );
    lines.push([title, ...cells]);
  }
  const header = [
    'Table',
    'In-scope accuracy',
    'AUROC',
    'Accuracy with typos',
    'AUROC with typos',
    'File, MB',
  ];
  return markdownTable([header, ...lines]);
}
