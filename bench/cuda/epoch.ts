// A BiLSTM epoch, plain and contrastive, beside PyTorch on the same device.
import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

import type { Device } from '../../lib/addon/trainer.js';
import { train } from '../../lib/index.js';
import { Random, sclObjective } from '../../lib/parts.js';
import { Peer } from '../support/peers.js';
import { formatSpread, interleave, ratios } from '../support/timing.js';
import { madeUpRows, spell, vocabularyOf } from './made-up-data.js';

/** The seconds of an epoch, by the name of its stage. */
type Epochs = Record<string, number>;

/** The sizes of CLINC150 and of the papers' network. */
const LANGUAGE = { intents: 150, ownWords: 30, sharedWords: 500 };
const VECTOR_SIZE = 300;
const CONTRAST = { temperature: 0.1, adversarialStep: 0.1 };
/** The last epoch of each stage is the one timed, so that neither side is still warming up. */
const TRAINING = {
  batchSize: 200,
  epochs: 2,
  layers: 2,
  precision: 'float32',
  dropout: { words: 0, vectors: 0.5, layers: 0, features: 0 },
} as const;

function vectorLines(): string[] {
  const random = new Random(1);
  return Array.from({ length: vocabularyOf(LANGUAGE) }, (_, word) => {
    const values = Array.from({ length: VECTOR_SIZE }, () => (random.uniform() - 0.5).toFixed(3));
    return `${spell(word)} ${values.join(' ')}\n`;
  });
}

export async function benchmarkEpochs(
  device: Device,
  repeats: number,
  rowsEach = 100,
): Promise<string[]> {
  const rows = madeUpRows(LANGUAGE, 'train', rowsEach).filter(({ label }) => label >= 0);
  const scratch = await mkdtemp(join(tmpdir(), 'outscope-cuda-'));
  const vectors = join(scratch, 'vectors.txt');
  const ours = async (): Promise<Epochs> => {
    const epochs: Epochs = {};
    const detector = await train([...rows, ...madeUpRows(LANGUAGE, 'dev', 1)], {
      ...{ ...TRAINING, preset: 'energy', objective: sclObjective(CONTRAST), vectors, device },
      onProgress: (event) => event.type === 'epoch' && (epochs[event.stage] = event.seconds),
    });
    detector.dispose();
    return epochs;
  };

  const peer = new Peer('torch_device_epoch.py');
  try {
    await writeFile(vectors, vectorLines().join(''));
    const peerName = await peer.call<string>('prepare', {
      device,
      rows: rows.map(({ words }) => words),
      labels: rows.map(({ label }) => label),
      settings: {
        ...TRAINING,
        ...CONTRAST,
        vocabulary: vocabularyOf(LANGUAGE),
        vectorSize: VECTOR_SIZE,
      },
    });
    const runs = await interleave(repeats, { ours, theirs: () => peer.call<Epochs>('train') });
    const line = (stage: string): string => {
      const [own, other] = [runs.ours, runs.theirs].map((side) => side.map((run) => run[stage]));
      return `| ${stage} | ${formatSpread(own, 3)} | ${formatSpread(other, 3)} | ${formatSpread(ratios(other, own))} |`;
    };
    return [
      `Seconds for a BiLSTM epoch of ${rows.length} made-up rows, batch ${TRAINING.batchSize}, frozen vectors.`,
      `Each figure is the median and range of ${repeats} interleaved repeats.`,
      '',
      `| Epoch | Outscope | ${peerName} | Speed-up |`,
      '| --- | --- | --- | --- |',
      ...['cross-entropy', 'contrastive'].map(line),
    ];
  } finally {
    await peer.close();
    await rm(scratch, { recursive: true });
  }
}
