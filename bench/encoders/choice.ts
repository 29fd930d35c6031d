// The trade between size, speed and quality: the default preset with each encoder.
import { join } from 'node:path';

import { markdownTable } from 'markdown-table';

import { evaluate, loadDataset } from '../../lib/index.js';
import { thinned } from '../../lib/statistics.js';
import { megabytesOf, withModel } from '../support/models.js';
import { secondsOf, spreadOf } from '../support/timing.js';
import { type Flags, points, remembered } from './study.js';

const CLINC = join('clinc150', 'data_full.json');
const RUNS = [
  ['CLINC150', CLINC, 'all-MiniLM-L12-v2'],
  [
    'Spanish MASSIVE',
    join('massive', 'corpus-massive-es.json'),
    'paraphrase-multilingual-MiniLM-L12-v2',
  ],
  ['CLINC150', CLINC, 'all-MiniLM-L6-v2'],
  ['CLINC150', CLINC, 'all-mpnet-base-v2'],
];
const TIMED_TEXTS = 500;

async function cellsOf(path: string, encoder: string): Promise<string[]> {
  const rows = await loadDataset(path);
  return withModel(rows, { encoder }, async (detector, seconds) => {
    const { outOfScopeF1, inScopeF1, auroc, outcomes } = await evaluate(detector, rows);
    const inScope = outcomes.filter(({ expected }) => expected !== null);
    const right = inScope.filter(({ expected, candidate }) => candidate === expected);
    const latencies = thinned(inScope, TIMED_TEXTS).map(({ text }) =>
      secondsOf(() => detector.predictSync(text)),
    );
    return [
      ...[
        auroc === null ? null : outOfScopeF1,
        inScopeF1,
        auroc,
        right.length / inScope.length,
      ].map(points),
      (await megabytesOf(detector)).toFixed(0),
      seconds.toFixed(0),
      (1000 * spreadOf(latencies).median).toFixed(2),
    ];
  });
}

export async function choiceStudy(flags: Flags): Promise<string> {
  const lines = [];
  for (const [title, file, name] of RUNS) {
    const cells = await remembered(flags, `choice ${name}`, () =>
      cellsOf(join(flags.data, file), `sentence-transformers/${name}`),
    );
    lines.push([title, name, ...cells]);
  }
  const quality = ['Out-of-scope F1', 'In-scope F1', 'AUROC', 'Accuracy, no rejection'];
  const cost = ['File, MB', 'Training, s', 'One text, ms'];
  return markdownTable([['Data', 'Encoder', ...quality, ...cost], ...lines]);
}
