// Most of a multilingual model's file is its token table, and most of that no text of one bot can reach.
import { lettersOf } from '../../../messages/scripts.js';
import { forEachPaced } from '../../../pace.js';
import type { Pretrained } from '../../../pretrained/index.js';
import { rowOf } from '../../../scores/vectors.js';
import type { ScoredPieces } from '../../../text/pieces/unigram.js';

interface UnigramDefinition {
  readonly model: { readonly vocab: ScoredPieces; readonly unk_id: number };
  readonly added_tokens: readonly { readonly id: number }[];
}

/**
 * A Unigram model without the pieces that have a capital, since texts are read in lower case, or a
 * letter of `scripts`. Every other text gets the same vectors as before.
 */
export async function withoutScripts(
  pretrained: Pretrained,
  scripts: readonly string[],
  signal?: AbortSignal,
): Promise<Pretrained> {
  const { shape, weights, definition } = pretrained;
  const { model, added_tokens: added } = definition as unknown as UnigramDefinition;
  const letters = lettersOf(scripts);
  const special = new Set(added.map(({ id }) => id));
  const kept: number[] = [];
  const sort = ([id, [piece]]: [number, ScoredPieces[number]]): void => {
    const isRead = piece === piece.toLowerCase() && piece.search(letters) < 0;
    if (isRead || special.has(id)) kept.push(id);
  };
  await forEachPaced(model.vocab.entries(), sort, signal);

  const vectors = new Float32Array(kept.length * shape.width);
  const copy = ([at, id]: [number, number]): void =>
    vectors.set(rowOf(weights.vectors, shape.width, id), at * shape.width);
  await forEachPaced(kept.entries(), copy, signal);
  return {
    ...pretrained,
    shape: { ...shape, vocabulary: kept.length },
    weights: { ...weights, vectors },
    definition: {
      ...definition,
      model: {
        ...model,
        vocab: kept.map((id) => model.vocab[id]),
        unk_id: kept.indexOf(model.unk_id),
      },
      added_tokens: added.map((token) => ({ ...token, id: kept.indexOf(token.id) })),
    },
  };
}
