// What wrapping a set's rows does to a model's decisions.
import type { Dataset, Detector, Example, Prediction } from '../../lib/index.js';
import { Random } from '../../lib/parts.js';
import { actionOf, NEGATIVE_WORD, Wrapper, type Wrappings } from './wrap.js';

export const FIGURES = {
  opening: 'Moved by an opening',
  closing: 'Moved by a closing',
  bare: 'Right, bare',
  email: 'Lost in an email',
  late: 'Lost after 300 words',
  emptyEmail: 'Emails with no request accepted',
  chatter: '300 words with no request accepted',
  negated: 'Negated requests acted on',
  negative: 'Right, with a negative word',
  takenForNegated: 'Of those, taken for negated',
  both: 'Both of two found',
  spurious: 'A second found in one',
} as const;

/** Shares, or `null` where the set has no such rows. */
export type Figures = Record<keyof typeof FIGURES, number | null>;

/** Long messages cost forty times a short one. */
const MOST = { rows: 1000, long: 200, chatter: 40 };

const shareOf = <Item>(
  items: readonly Item[],
  holds: (item: Item, at: number) => boolean,
): number | null => (items.length > 0 ? items.filter(holds).length / items.length : null);
const isAccepted = ({ intent }: Prediction): boolean => intent !== null;

export async function measure(
  detector: Pick<Detector, 'predictBatch'>,
  data: Dataset,
  phrases: Wrappings,
  /** The intents that are greetings and the like. Wrapped in more of the same, they ask for nothing. */
  courtesies: readonly string[],
): Promise<Figures> {
  const wrap = new Wrapper(phrases);
  const all = new Random(1)
    .shuffled(data)
    .filter(({ intent }) => !courtesies.includes(intent ?? ''));
  const bare = new Map(
    (await detector.predictBatch(all.map(({ text }) => text))).map((one, at) => [all[at], one]),
  );
  const bareOf = (row: Example): Prediction => bare.get(row) as Prediction;
  const isRight = (row: Example): boolean => bareOf(row).intent === row.intent;
  const requests = all.filter(({ intent }) => intent !== null);

  const moved = async (change: (text: string) => string): Promise<number | null> => {
    const rows = all.slice(0, MOST.rows);
    const found = await detector.predictBatch(rows.map(({ text }) => change(text)));
    return shareOf(rows, (row, at) => found[at].intent !== bareOf(row).intent);
  };
  const lost = async (most: number, change: (text: string) => string): Promise<number> => {
    const rows = requests.slice(0, most);
    const found = await detector.predictBatch(rows.map(({ text }) => change(text)));
    const right = rows.filter(({ intent }, at) => found[at].intent === intent);
    return (rows.filter(isRight).length - right.length) / rows.length;
  };
  const accepted = async (texts: string[]): Promise<number | null> =>
    shareOf(await detector.predictBatch(texts), isAccepted);

  const actions = requests.flatMap(({ text }) => actionOf(text) ?? []).slice(0, MOST.rows);
  const negative = requests.filter(({ text }) => NEGATIVE_WORD.test(text));
  const pairs = requests
    .slice(0, MOST.rows)
    .map((row, at) => [row, requests[(at + 1) % requests.length]])
    .filter(([first, second]) => first.intent !== second.intent);
  const joined = await detector.predictBatch(pairs.map(([a, b]) => wrap.joined(a.text, b.text)));
  return {
    opening: await moved((text) => wrap.opened(text)),
    closing: await moved((text) => wrap.closed(text)),
    bare: shareOf(requests, isRight),
    email: await lost(MOST.rows / 2, (text) => wrap.inEmail(text)),
    late: await lost(MOST.long, (text) => wrap.afterChatter(text)),
    emptyEmail: await accepted(wrap.emptyEmails()),
    chatter: await accepted(Array.from({ length: MOST.chatter }, () => wrap.chatter())),
    negated: await accepted(actions.map((action) => wrap.negated(action))),
    negative: shareOf(negative, isRight),
    takenForNegated: shareOf(negative, (row) => bareOf(row).reason === 'negated'),
    both: shareOf(pairs, (pair, at) =>
      pair.every(({ intent }) => joined[at].requests.some((one) => one.intent === intent)),
    ),
    spurious: shareOf(requests, (row) => bareOf(row).requests.length > 1),
  };
}
