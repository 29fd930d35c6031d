// What a lesson does to a head's examples, and how it is undone.
import { addTo } from '../../groups.js';
import { type Digests, hasDigest, withDigests } from '../../model/digests.js';
import {
  countByIntent,
  examplesAt,
  isInUse,
  isName,
  isRowInUse,
  type NeighbourHead,
  type StoredExample,
} from '../../model/examples.js';
import type { Lesson } from '../../model/history.js';
import type { NewExample } from './new-examples.js';

/** Those that have an example in use, in the order in which a model numbers them. */
export function intentsAmong(examples: readonly StoredExample[]): string[] {
  return [...countByIntent(examples).keys()].filter((intent) => intent !== null).sort();
}

export interface Change extends Pick<Lesson, 'added' | 'relabelled' | 'known'> {
  /** The head's examples, with those that the lesson replaces or forgets marked as removed. */
  readonly earlier: StoredExample[];
  readonly taught: NewExample[];
  readonly digests: Digests;
}

export interface Request {
  readonly lesson: number;
  readonly forget: ReadonlySet<string | null>;
  /** The digests of offered texts that the model now gets wrong. */
  readonly mistaken: ReadonlySet<bigint>;
}

/**
 * A taught text replaces every example of the same text, unless it has their label. It then joins them
 * only if the model gets it wrong, as other punctuation can make it.
 */
export function changeOf(
  examples: readonly StoredExample[],
  digests: Digests,
  offered: readonly NewExample[],
  { lesson, forget, mistaken }: Request,
): Change {
  const given = new Map<bigint, NewExample[]>();
  for (const example of offered) addTo(given, example.digest, example);
  const present = new Map<bigint, StoredExample[]>();
  for (const example of examples) {
    const stays = isRowInUse(example) && !forget.has(example.intent);
    if (stays && given.has(example.digest)) addTo(present, example.digest, example);
  }
  const isKnown = (digest: bigint): boolean => {
    const [before = [], after = []] = [present.get(digest), given.get(digest)];
    const isThere = (one: NewExample): boolean =>
      before.some(({ intent }) => intent === one.intent);
    return before.length === after.length && after.every(isThere);
  };
  const replacing = new Set([...given.keys()].filter((digest) => !isKnown(digest)));
  const changed = new Set([...replacing, ...mistaken]);
  const taught = offered
    .filter(({ digest }) => changed.has(digest))
    .map((example) => ({ ...example, isNewText: !hasDigest(digests, example.digest) }));

  const removing = (
    all: readonly StoredExample[],
    goes: (one: StoredExample) => boolean,
  ): StoredExample[] =>
    all.map((one) => (isInUse(one) && goes(one) ? { ...one, removedBy: lesson } : one));
  const rest = removing(
    examples,
    ({ intent, digest }) => forget.has(intent) || replacing.has(digest),
  );
  // A name alone makes no intent.
  const intents = new Set<string | null>(intentsAmong([...rest, ...taught]));
  const relabelled = [...replacing].filter((digest) => present.has(digest)).length;
  return {
    earlier: removing(rest, (one) => isName(one) && !intents.has(one.intent)),
    taught,
    digests: withDigests(digests, [...changed]),
    added: changed.size - relabelled,
    relabelled,
    known: given.size - changed.size,
  };
}

/** As they were before the last lesson, which has the number `lesson`. */
export function undone(
  head: NeighbourHead,
  digests: Digests,
  lesson: number,
): { head: NeighbourHead; digests: Digests } {
  const isTaught = (example: StoredExample): boolean => example.lesson === lesson;
  const places = [...head.examples.keys()].filter((at) => !isTaught(head.examples[at]));
  const { examples, features } = examplesAt(head, places);
  const learnt = new Set(
    head.examples.filter((one) => isTaught(one) && one.isNewText).map(({ digest }) => digest),
  );
  return {
    head: {
      ...head,
      features,
      examples: examples.map((one) => (one.removedBy === lesson ? { ...one, removedBy: 0 } : one)),
    },
    digests: { ...digests, values: digests.values.filter((digest) => !learnt.has(digest)) },
  };
}
