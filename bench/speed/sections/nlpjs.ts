// The `fast` preset beside NLP.js, each with its defaults.
import { rowsFor } from '../../../lib/data/dataset.js';
import { train } from '../../../lib/index.js';
import { createNlpjs, trainNlpjs } from '../../support/nlpjs.js';
import { inScope } from '../../support/rows.js';
import { formatSpread, interleave, ratios, secondsUntil, spreadOf } from '../../support/timing.js';
import { type Bench, type Findings, goal, scaled, table, typical } from '../section.js';
import { FAST, type Traffic, withDetector } from '../workloads.js';
import { ourLatency } from './serving.js';

const TRAINING_REPEATS = 2;
/** Of in-scope dev rows. Either side, if it works, gets most of them right. */
const LEAST_ACCURACY = 0.7;

async function theirLatency(model: string, { timed, warmUp }: Traffic): Promise<number> {
  const nlp = createNlpjs();
  nlp.import(model);
  for (const text of warmUp) await nlp.classify('en', text);
  const seconds = [];
  for (const text of timed) seconds.push(await secondsUntil(() => nlp.classify('en', text)));
  return spreadOf(seconds).median;
}

export async function nlpjs({ workloads, repeats }: Bench): Promise<Findings> {
  const { clinc } = workloads;
  let nlp = createNlpjs();
  const training = await interleave(Math.min(repeats, TRAINING_REPEATS), {
    ours: () => secondsUntil(async () => (await train(clinc, FAST)).dispose()),
    theirs: () => secondsUntil(async () => (nlp = await trainNlpjs(rowsFor(clinc, 'train')))),
  });

  const model = await workloads.model('fast');
  const dev = inScope(rowsFor(clinc, 'dev'));
  const checkAccuracy = async (
    intentOf: (text: string) => string | Promise<string>,
  ): Promise<void> => {
    let right = 0;
    for (const { text, intent } of dev) right += Number((await intentOf(text)) === intent);
    if (right < LEAST_ACCURACY * dev.length)
      throw new Error(`a model gets only ${right} rows right`);
  };
  await checkAccuracy(async (text) => (await nlp.classify('en', text)).classifications[0].intent);
  await withDetector(model, 1, [], (detector) =>
    checkAccuracy((text) => detector.predictSync(text).candidates[0].intent),
  );

  const traffic = workloads.traffic('clinc', model);
  const exported = nlp.export(true);
  const latency = await interleave(repeats, {
    ours: () => ourLatency(model, traffic),
    theirs: () => theirLatency(exported, traffic),
  });
  const races = [
    { work: 'Time to a trained model', unit: 's', factor: 1, ...training },
    { work: 'One text', unit: 'µs', factor: 1e6, ...latency },
  ];
  const lines = races.map(({ work, unit, factor, ours, theirs }) => [
    `${work}, ${unit}`,
    ...[ours, theirs].map((seconds) => typical(scaled(seconds, factor))),
    formatSpread(ratios(theirs, ours)),
  ]);
  return {
    parts: [table(['Work', 'Outscope', 'NLP.js', 'Speed-up'], lines)],
    goals: races.map(({ work, ours, theirs }) =>
      goal(`${work}: ${model.title}`, 'NLP.js', { least: 1 }, ratios(theirs, ours)),
    ),
  };
}
