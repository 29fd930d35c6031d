// How a model cuts messages, in its file; docs/model-file.md describes the layout.
import { areFinite } from '../finite.js';
import type { Cutting, CuttingLists } from '../messages/cut.js';
import { SCRIPTS } from '../messages/scripts.js';
import { check, isText } from './checks.js';
import type { Tensor } from './safetensors.js';

/** What is not a tensor. */
export type CuttingDescription = Omit<Cutting, 'tagger'>;

export const areCuttingLists = ({ unreadScripts, courtesyIntents }: CuttingLists): boolean =>
  courtesyIntents.every(isText) && unreadScripts.every((script) => SCRIPTS.includes(script));

export function cuttingToTensors({ tagger, ...description }: Cutting): {
  description: CuttingDescription;
  tensors: [string, Tensor][];
} {
  const tensors = (['vocabulary', 'ngrams', 'logChances'] as const).map(
    (name): [string, Tensor] => [
      `tagger.${name}`,
      { shape: [tagger[name].length], values: tagger[name] },
    ],
  );
  return { description, tensors };
}

export function cuttingFromTensors(
  { languages, unreadScripts, courtesyIntents }: CuttingDescription,
  tensors: ReadonlyMap<string, Tensor>,
): Cutting {
  const [vocabulary, ngrams, logChances] = ['vocabulary', 'ngrams', 'logChances'].map(
    (name) => tensors.get(`tagger.${name}`)?.values,
  );
  check(
    vocabulary instanceof Int32Array &&
      ngrams instanceof Int32Array &&
      logChances instanceof Float32Array &&
      logChances.length === ngrams.length &&
      areFinite(logChances),
    'the tagger',
  );
  check(
    languages.every(isText) && areCuttingLists({ unreadScripts, courtesyIntents }),
    'the cutting of messages',
  );
  return { tagger: { vocabulary, ngrams, logChances }, languages, unreadScripts, courtesyIntents };
}
