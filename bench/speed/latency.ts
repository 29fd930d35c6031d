import { type Dataset, rowsFor } from '../../lib/data/dataset.js';
import { Detector } from '../../lib/index.js';
import { readModel } from '../../lib/model/read.js';
import { Peer } from '../support/peers.js';
import { formatSpread, interleave, ratios, secondsOf, spreadOf } from '../support/timing.js';
import { tokensOf } from './workload.js';

/** The runtime's int16 products move a logit by thousandths; a wrong network, by whole units. */
const LOGIT_TOLERANCE = 0.02;

/** Microseconds a text, over one pass. */
interface Latency {
  readonly median: number;
  readonly mean: number;
}

function latencyOf(seconds: readonly number[]): Latency {
  const mean = seconds.reduce((sum, one) => sum + one) / seconds.length;
  return { median: 1e6 * spreadOf(seconds).median, mean: 1e6 * mean };
}

function pass(detector: Detector, texts: readonly string[]): Latency {
  return latencyOf(texts.map((text) => secondsOf(() => detector.predictSync(text))));
}

/** A detector keeps work on each token that it meets, so only a fresh one makes a first pass. */
async function firstPass(model: string, texts: readonly string[]): Promise<Latency> {
  const fresh = await Detector.load(model, { threads: 1 });
  const latency = pass(fresh, texts);
  fresh.dispose();
  return latency;
}

/** The largest difference between two engines' logits. It throws unless they agree. */
export function checkAgreement(ours: Float32Array, theirs: readonly number[]): number {
  const gap = ours.reduce((most, logit, at) => Math.max(most, Math.abs(logit - theirs[at])), 0);
  if (ours.length === theirs.length && gap <= LOGIT_TOLERANCE) return gap;
  throw new Error(`the logits disagree: ${ours.length} and ${theirs.length}, up to ${gap} apart`);
}

function tableRow(name: string, passes: Latency[], peerPasses?: Latency[]): string {
  const cells = (['median', 'mean'] as const).flatMap((statistic) => {
    const of = (all: Latency[]): number[] => all.map((latency) => latency[statistic]);
    const speedUp = peerPasses ? formatSpread(ratios(of(peerPasses), of(passes))) : '';
    return [formatSpread(of(passes), 0), speedUp];
  });
  return `| ${[name, ...cells].join(' | ')} |`;
}

/** Times `predictSync` on the test rows against ONNX Runtime running the same weights. */
export async function benchmarkLatency(
  model: string,
  dataset: Dataset,
  repeats: number,
): Promise<string[]> {
  const texts = rowsFor(dataset, 'test').map(({ text }) => text);
  const rows = tokensOf((await readModel(model)).model.classifier, texts);
  const detector = await Detector.load(model, { threads: 1 });
  const peer = new Peer('onnx_latency.py');
  try {
    const peerName = await peer.call<string>('prepare', { model, rows });
    const gap = checkAgreement((await detector.encode(texts)).logits, await peer.call('logits'));
    pass(detector, texts); // warms up the JavaScript, as the check has warmed up the peer

    const { first, later, theirs } = await interleave(repeats, {
      first: () => firstPass(model, texts),
      later: () => pass(detector, texts),
      theirs: async () => latencyOf(await peer.call('latencies')),
    });
    return [
      `One text a call, on one thread: ${texts.length} test texts; ` +
        `logits agree within ${gap.toPrecision(2)}`,
      '',
      '| Engine | Median, µs | Speed-up | Mean, µs | Speed-up |',
      '| --- | --- | --- | --- | --- |',
      tableRow('Outscope, first pass after loading', first, theirs),
      tableRow('Outscope, later passes', later, theirs),
      tableRow(`${peerName}, float32`, theirs),
      '',
      'Outscope is timed from text to result; the peer from tokens to logits, called from Python.',
    ];
  } finally {
    detector.dispose();
    await peer.close();
  }
}
