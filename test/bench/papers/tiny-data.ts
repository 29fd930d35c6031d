// A made-up data folder in the layout of the real one, small enough to train on in a moment.
import { mkdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';

import { Random } from '../../../lib/parts.js';

const WORDS = 40;

export async function writeTinyData(folder: string): Promise<{ data: string; vectors: string }> {
  const random = new Random(1);
  // Words 0 to 6 each mark an intent.
  const text = (intent?: number): string =>
    [intent ?? WORDS - 1, 7 + random.below(WORDS - 7), 7 + random.below(WORDS - 7)]
      .map((word) => `w${word}`)
      .join(' ');
  const pairs = (intents: number, each: number): [string, string][] =>
    Array.from({ length: intents * each }, (_, row) => [text(row % intents), `i${row % intents}`]);
  const outOfScope = (count: number): [string, string][] =>
    Array.from({ length: count }, () => [text(), 'oos']);

  const data = join(folder, 'data');
  await mkdir(join(data, 'clinc150'), { recursive: true });
  for (const [name, each] of Object.entries({ full: 12, small: 6 })) {
    const sections = {
      train: pairs(4, each),
      val: pairs(4, 6),
      test: [...pairs(4, 6), ['unheard of', 'i0']],
      oos_train: outOfScope(100),
      oos_val: outOfScope(12),
      oos_test: outOfScope(12),
    };
    await writeFile(join(data, 'clinc150', `data_${name}.json`), JSON.stringify(sections));
  }
  for (const [split, each] of Object.entries({ train: 8, valid: 15, test: 5 })) {
    const rows = pairs(7, each);
    await mkdir(join(data, 'snips', split), { recursive: true });
    for (const [column, file] of ['seq.in', 'label'].entries()) {
      await writeFile(
        join(data, 'snips', split, file),
        rows.map((row) => `${row[column]} \n`).join(''),
      );
    }
  }

  const vectors = join(folder, 'vectors.txt');
  const line = (word: number): string =>
    `w${word} ${Array.from({ length: 8 }, () => (random.uniform() * 4 - 2).toFixed(3)).join(' ')}\n`;
  await writeFile(vectors, Array.from({ length: WORDS }, (_, word) => line(word)).join(''));
  return { data, vectors };
}
