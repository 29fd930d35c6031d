import { type Dataset, type Example, intentsOf, rowsFor } from '../data/dataset.js';
import { holdOut } from '../data/hold-out.js';
import { OutscopeError } from '../errors.js';
import { plural } from '../evaluation/phrases.js';
import { type Digests, withDigests } from '../model/digests.js';
import { takeTurns } from '../pace.js';
import { quote } from '../text/quote.js';
import type { Objective } from './encoder/objectives/objective.js';
import {
  isAmongLowest,
  isInScope,
  type Row,
  toRows,
  toTrainingRows,
  type TrainingRow,
} from './rows.js';
import { withoutChosen } from './queue-rows.js';
import { unseenRows } from './seen-rows.js';
import type { Watch } from './watch.js';

/** Training rows are in the order of their digests, whatever their order in the data. */
export interface SplitRows {
  readonly intents: readonly string[];
  /** Every training row. */
  readonly all: readonly TrainingRow[];
  /** Those that the encoder learns from. */
  readonly train: readonly TrainingRow[];
  /** Those that it never sees, and that set the threshold. They may be among `train` if it learns nothing. */
  readonly heldOut: readonly TrainingRow[];
  /** The user's own rows for the threshold. */
  readonly dev: readonly Row[];
  /** How many more of those were left out, as training texts. */
  readonly seenRows: number;
  readonly digests: Digests;
}

export interface SplitJob extends Watch {
  readonly objective: Objective | undefined;
  readonly heldOutShare: number | undefined;
  readonly smallIntentShare?: number;
  /** With the salt to use. */
  readonly digests: Digests;
}

const hasIntent = ({ intent }: Example): boolean => intent !== null;

/** Those given apart, or else the dataset's own. */
export function devRowsOf(dataset: Dataset, givenDev: Dataset | undefined): Example[] {
  if (!givenDev) return dataset.filter(({ split }) => split === 'dev');
  const rows = rowsFor(givenDev, 'dev');
  if (rows.length > 0) return rows;
  throw new OutscopeError('INVALID_DATA', 'the dev data has no dev rows');
}

/** With fewer texts than this, an intent misses each one that the encoder does not see. */
const SMALL_INTENT_TEXTS = 32;

/** Of a small intent's held-out rows, only those whose digests lie in the lowest `smallIntentShare`. */
function sparingSmallIntents(
  heldOut: readonly TrainingRow[],
  rows: readonly TrainingRow[],
  { smallIntentShare = 1 }: SplitJob,
): TrainingRow[] {
  const texts = new Map<number, Set<bigint>>();
  for (const { label, digest } of rows)
    texts.set(label, (texts.get(label) ?? new Set<bigint>()).add(digest));
  const isLarge = ({ label }: Row): boolean => (texts.get(label)?.size ?? 0) >= SMALL_INTENT_TEXTS;
  return heldOut.filter((row) => isLarge(row) || isAmongLowest(row, smallIntentShare));
}

/** Settles which rows train the network and which are held out, and says what it did. */
export async function splitRows(
  dataset: Dataset,
  givenDev: Dataset | undefined,
  job: SplitJob,
): Promise<SplitRows> {
  const { objective, heldOutShare, notify, signal } = job;
  const examples = rowsFor(dataset, 'train');
  const intents = intentsOf(examples);
  if (intents.length === 0)
    throw new OutscopeError('INVALID_DATA', 'the data has no in-scope training rows');
  if (objective) checkTrainable(intents, examples, objective);
  const all = await toTrainingRows(examples, intents, job.digests, signal);
  const digests = withDigests(
    job.digests,
    all.map(({ digest }) => digest),
  );
  const offered = withoutChosen(devRowsOf(dataset, givenDev), job);
  const dev = await toRows(await unseenRows(offered, digests, job), intents, 'dev', signal);
  const shared = { intents, all, dev, seenRows: offered.length - dev.length, digests };

  // Each intent that the dev rows lack gives some of its own, and so does out of scope.
  const covered = new Set(dev.map(({ label }) => label));
  const isUncovered = (row: TrainingRow): boolean => !covered.has(row.label) && !row.isChosen;
  if (heldOutShare === undefined)
    return { ...shared, train: all, heldOut: all.filter(isUncovered) };

  const usable = objective && !objective.outOfScopeRows ? all.filter(isInScope) : all;
  await takeTurns(signal);
  const { heldOut } = holdOut(usable.filter(isUncovered), heldOutShare);
  const chosen = new Set(sparingSmallIntents(heldOut, usable, job));
  const spare = usable === all ? [] : all.filter((row) => !isInScope(row));
  if (objective && spare.length > 0) {
    notify(
      `the ${objective.name} objective does not train on the ${plural(spare.length, 'out-of-scope row')}; ` +
        (isUncovered(spare[0]) ? 'they are held out for the threshold' : 'they are left unused'),
    );
  }
  if (chosen.size > 0) notify(`holding out ${plural(chosen.size, 'row')} to set the threshold`);
  return {
    ...shared,
    train: usable.filter((row) => !chosen.has(row)),
    heldOut: [...spare.filter(isUncovered), ...chosen],
  };
}

function checkTrainable(intents: readonly string[], train: Dataset, objective: Objective): void {
  const { outOfScopeRows = 'optional' } = objective;
  if (outOfScopeRows !== 'optional' && train.every(hasIntent)) {
    throw new OutscopeError(
      'INVALID_ARGUMENT',
      `the ${objective.name} objective learns from out-of-scope training rows, and the data has none; ` +
        'add some, labelled "oos", or use the accurate, fast, energy or rcl preset',
    );
  }
  // A softmax over one class is always right, so it teaches nothing.
  if (intents.length === 1 && outOfScopeRows !== 'class' && !objective.outliers) {
    throw new OutscopeError(
      'INVALID_DATA',
      `the data has one intent, ${quote(intents[0])}, and so nothing to tell it from; ` +
        'add another, or use the open-set objective, which the accurate and fast presets have',
    );
  }
}
