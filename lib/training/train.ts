import { runtime } from '../addon/runtime.js';
import { checkDataset } from '../data/check.js';
import type { Dataset } from '../data/dataset.js';
import type { Detector } from '../model/detector.js';
import { noDigests } from '../model/digests.js';
import { cutterFor } from '../messages/cut.js';
import { scriptsAbsentFrom } from '../messages/scripts.js';
import { Random } from '../random.js';
import { defaultThreads } from '../threads.js';
import { fitEncoder } from './encoder/fit.js';
import { isMultilingual } from './encoder/networks/adapt.js';
import { openEncoder } from './encoder/networks/index.js';
import { fitHead } from './head/fit.js';
import { encoderFor } from './language.js';
import { fitCutting } from './messages/fit.js';
import { languagesOf } from './messages/languages.js';
import { checkTrainOptions, type TrainOptions } from './options.js';
import { planOf } from './plan.js';
import { asRead, isInScope, readableRows, reportUnreadable, type Row } from './rows.js';
import { serve } from './serve.js';
import { splitRows } from './split.js';
import { checkScoreFits, chooseRule, usualRule } from './threshold/choose-rule.js';
import { fitThresholds } from './threshold/fit.js';
import { watchOf } from './watch.js';

/** Documented where it is exported, in lib/index.ts. */
export async function train(dataset: Dataset, options: TrainOptions = {}): Promise<Detector> {
  checkTrainOptions(options);
  const { signal, seed = 1, threads = defaultThreads(), keepExamples = false } = options;
  signal?.throwIfAborted();
  // Better to learn now than after training that the model could not be served.
  runtime();
  const plan = planOf(options);
  const { objective, score } = plan;
  const job = { threads, random: new Random(seed), ...watchOf(options) };

  const givenDev = options.dev && checkDataset(options.dev, 'dev');
  const split = await splitRows(checkDataset(dataset), givenDev, {
    ...plan,
    ...job,
    digests: noDigests(seed),
  });
  const { intents, digests, seenRows } = split;
  checkScoreFits(score, intents.length, objective?.outOfScopeRows === 'class');

  const requests = split.all.filter(isInScope);
  const languages = plan.multilingual ? await languagesOf(requests, signal) : [];
  const absentScripts = scriptsAbsentFrom(requests.map(({ text }) => text));
  const { encoder: source, vectors, isChosen } = encoderFor(languages, plan, options, job);
  const learnt = plan.head ? split.all : split.train;
  const encoder = await openEncoder(
    source,
    { ...options, vectors, ...(!objective && { frozenLayers: 'all' }) },
    {
      ...{ ...job, choices: plan, spareScripts: isChosen ? absentScripts : undefined },
      rows: { ...split, learnt, dev: [...split.dev, ...split.heldOut] },
    },
  );
  // Whoever names a multilingual encoder may mean it to answer in languages that the rows lack.
  const unreadScripts = !isChosen && isMultilingual(encoder.shape) ? [] : absentScripts;
  const cutting = plan.head && (await fitCutting(split.all, { languages, unreadScripts }, signal));
  const readable = new Set(
    await readableRows([...split.all, ...split.dev], encoder.tokenizer, signal),
  );
  const only = <Kind extends Row>(rows: readonly Kind[]): Kind[] =>
    rows.filter((row) => readable.has(row));
  reportUnreadable(learnt, only(learnt), job);
  const [trainRows, heldOut, dev] = [only(split.train), only(split.heldOut), only(split.dev)];
  const unseen = [...dev, ...heldOut];
  const isTraffic = !dev.every(isInScope);
  const usual = usualRule(score, plan.threshold);
  const rule = chooseRule(options.threshold, usual, score, { rows: unseen, isTraffic }, job);

  const cutter = cutting && cutterFor(cutting);
  const bare = cutter ? await asRead(trainRows, (text) => cutter.whole(text), signal) : trainRows;
  const rows = { intents, train: bare, dev: unseen };
  let classifier = await fitEncoder({ ...job, rows, encoder, objective }, options);
  if (plan.head) {
    const most = objective?.prototypes && objective.prototypes * intents.length;
    const examples = { rows: only(learnt), unseen: new Set(heldOut), digests, keepExamples };
    classifier = await fitHead({ ...classifier, cutting }, plan.head, {
      ...job,
      ...examples,
      most,
    });
  }

  const outOfScopeRows = split.all.filter((row) => !isInScope(row)).length;
  const training = { preset: plan.preset, seed, rows: split.all.length, outOfScopeRows };
  const base = {
    classifier,
    digests,
    history: { training, lessons: [], thresholdBasis: undefined },
  };
  return serve(classifier, score.scorer, threads, (network) =>
    fitThresholds(base, network, {
      ...job,
      ...{ score, rule, isTraffic, seenRows, dev, heldOut, train: trainRows },
      leavesExamplesOut: plan.head !== undefined,
    }),
  );
}
