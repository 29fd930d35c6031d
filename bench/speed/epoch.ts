import { execFile } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';

import { type Dataset, rowsFor } from '../../lib/data/dataset.js';
import { readModel } from '../../lib/model/read.js';
import { Peer } from '../support/peers.js';
import { formatSpread, interleave, ratios } from '../support/timing.js';
import { tokensOf, TRAINING, type Workload } from './workload.js';

interface Epoch {
  readonly seconds: number;
  /** The mean cross-entropy, which shows that both sides learn alike. */
  readonly loss: number;
}

export interface OurRun extends Epoch {
  /** The most resident memory of the whole process, reading and calibration included. */
  readonly peakBytes: number;
}

async function trainOurs({ data, vectors, model }: Workload): Promise<OurRun> {
  const script = fileURLToPath(new URL('train-once.js', import.meta.url));
  const { stdout } = await promisify(execFile)(process.execPath, [script, data, vectors, model]);
  return JSON.parse(stdout) as OurRun;
}

async function trainPeer(peer: Peer): Promise<Epoch> {
  await peer.call('restart');
  for (let epoch = 1; epoch < TRAINING.epochs; epoch++) await peer.call('epoch');
  return peer.call('epoch');
}

/** Times a training epoch against PyTorch's, and leaves a trained model at `workload.model`. */
export async function benchmarkEpoch(
  workload: Workload,
  dataset: Dataset,
  repeats: number,
): Promise<string[]> {
  // The peer takes its tokens, word vectors and sizes from a model of ours.
  await trainOurs(workload);
  const { classifier } = (await readModel(workload.model)).model;
  const examples = rowsFor(dataset, 'train').filter(({ intent }) => intent !== null);
  const texts = examples.map(({ text }) => text);
  const rows = tokensOf(classifier, texts);
  const labels = examples.map(({ intent }) => classifier.intents.indexOf(String(intent)));
  const { batchSize, threads, dropout } = TRAINING;

  const peer = new Peer('torch_epoch.py');
  try {
    const settings = { model: workload.model, batch_size: batchSize, threads, dropout };
    const peerName = await peer.call<string>('prepare', { ...settings, rows, labels });
    const megabytes: number[] = [];
    const { ours, theirs } = await interleave(repeats, {
      ours: async (): Promise<Epoch> => {
        const run = await trainOurs(workload);
        megabytes.push(run.peakBytes / 1e6);
        return run;
      },
      theirs: () => trainPeer(peer),
    });

    const times = (epochs: Epoch[]): number[] => epochs.map(({ seconds }) => seconds);
    const row = (name: string, epochs: Epoch[]): string =>
      `| ${name} | ${formatSpread(times(epochs))} | ${epochs[0].loss.toFixed(3)} |`;
    return [
      `Training epoch ${TRAINING.epochs}: ${rows.length} rows, ${rows.flat().length} tokens, ` +
        `batch ${batchSize}, ${threads} threads, frozen vectors`,
      '',
      '| Engine | Seconds | Mean loss |',
      '| --- | --- | --- |',
      row('Outscope', ours),
      row(`${peerName}, packed sequences, fused Adam`, theirs),
      '',
      `Outscope's speed-up: ${formatSpread(ratios(times(theirs), times(ours)))}`,
      `Outscope's peak resident memory, MB: ${formatSpread(megabytes, 0)}`,
      'Dropout has the same rates; Outscope draws one mask for each distinct word of a batch.',
    ];
  } finally {
    await peer.close();
  }
}
