import { type Dataset, type Example, OUT_OF_SCOPE, rowsFor } from '../data/dataset.js';
import { holdOut } from '../data/hold-out.js';
import { forEachPaced, takeTurns } from '../pace.js';
import { OutscopeError } from '../errors.js';
import type { Random } from '../random.js';
import { quote } from '../text/quote.js';
import { tokenize } from '../text/tokenize.js';
import type { Objective } from './objectives/index.js';
import type { Watch } from './watch.js';

/** An example with its words, and its intent as a number. */
export interface Row {
  readonly text: string;
  readonly words: readonly string[];
  readonly label: number;
}

export interface TrainingRows {
  readonly intents: readonly string[];
  readonly train: readonly Row[];
  /** For the checkpoint and the threshold. It has no in-scope row if the data is too small. */
  readonly dev: readonly Row[];
}

export const isInScope = ({ label }: Row): boolean => label !== OUT_OF_SCOPE;
const hasIntent = ({ intent }: Example): boolean => intent !== null;

export function counted(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? '' : 's'}`;
}

/** Numbers the examples' intents. `kind` names the rows in messages. */
export async function toRows(
  examples: Dataset,
  intents: readonly string[],
  kind: string,
  signal?: AbortSignal,
): Promise<Row[]> {
  const labels = new Map<string | null, number>(intents.map((intent, at) => [intent, at]));
  labels.set(null, OUT_OF_SCOPE);
  const rows: Row[] = [];
  const add = ({ text, intent }: Example): void => {
    const label = labels.get(intent);
    const { words } = tokenize(text);
    const problem = (what: string): Error =>
      new OutscopeError('INVALID_DATA', `the ${kind} row ${quote(text)} ${what}`);
    if (label === undefined)
      throw problem(`has the intent ${quote(String(intent))}, which training lacks`);
    if (words.length === 0) throw problem('has nothing to read');
    rows.push({ text, words, label });
  };
  await forEachPaced(examples, add, signal);
  return rows;
}

/** No checkpoint or threshold changes what becomes of a row with no known word: it is rejected. */
export function readableRows(rows: readonly Row[], vocabulary: readonly string[]): Row[] {
  const known = new Set(vocabulary);
  return rows.filter(({ words }) => words.some((word) => known.has(word)));
}

/** Settles which rows train the network and which are held out, and says what it did. */
export async function splitRows(
  dataset: Dataset,
  givenDev: Dataset | undefined,
  objective: Objective,
  random: Random,
  { notify, signal }: Watch,
): Promise<TrainingRows> {
  let train = rowsFor(dataset, 'train');
  let dev = givenDev ? rowsFor(givenDev, 'dev') : dataset.filter(({ split }) => split === 'dev');
  const intents = [...new Set(train.flatMap(({ intent }) => intent ?? []))].sort();
  checkTrainable(intents, train, objective);
  if (givenDev && dev.length === 0)
    throw new OutscopeError('INVALID_DATA', 'the dev data has no dev rows');

  const outOfScope = train.filter((example) => !hasIntent(example));
  if (!objective.outOfScopeRows && outOfScope.length > 0) {
    train = train.filter(hasIntent);
    const setThreshold = dev.every(hasIntent);
    if (setThreshold) dev = [...dev, ...outOfScope];
    notify(
      `the ${objective.name} objective does not train on the ${counted(outOfScope.length, 'out-of-scope row')}; ` +
        (setThreshold ? 'they are held out for the threshold' : 'they are left unused'),
    );
  }
  if (!dev.some(hasIntent)) {
    await takeTurns(signal);
    const { kept, heldOut } = holdOut(train, random);
    [train, dev] = [kept, [...dev, ...heldOut]];
    if (heldOut.length > 0)
      notify(
        `holding out ${counted(heldOut.length, 'row')} to choose the checkpoint and threshold`,
      );
  }
  return {
    intents,
    train: await toRows(train, intents, 'training', signal),
    dev: await toRows(dev, intents, 'dev', signal),
  };
}

function checkTrainable(intents: readonly string[], train: Dataset, objective: Objective): void {
  if (intents.length === 0)
    throw new OutscopeError('INVALID_DATA', 'the data has no in-scope training rows');
  if (objective.outOfScopeRows && train.every(hasIntent)) {
    throw new OutscopeError(
      'INVALID_ARGUMENT',
      `the ${objective.name} objective learns from out-of-scope training rows, and the data has none; ` +
        'add some, labelled "oos", or use the energy or rcl preset',
    );
  }
  // A softmax over one class is always right, so it teaches nothing.
  if (intents.length === 1 && objective.outOfScopeRows !== 'class') {
    throw new OutscopeError(
      'INVALID_DATA',
      `the data has one intent, ${quote(intents[0])}, and so nothing to tell it from; ` +
        'add another, or add out-of-scope rows and use the n-plus-one objective',
    );
  }
}
