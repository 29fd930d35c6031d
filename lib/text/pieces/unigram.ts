import type { PieceModel } from './library.js';

/** A Unigram model's pieces with their log probabilities. A piece's place is its id. */
export type ScoredPieces = readonly (readonly [string, number])[];

/** How far an unknown character scores below the rarest piece. */
const UNKNOWN_PENALTY = 10;

/**
 * Gives its pieces to a Unigram model that was built without them. The library would put them in a
 * trie with a Map at each node, which is slow to build and large; the map of ids serves as well.
 */
export function fillUnigram(model: PieceModel, pieces: ScoredPieces, unknown: number): void {
  const ids = model.tokens_to_ids;
  let [longest, rarest] = [0, Infinity];
  model.scores = pieces.map(([piece, score], id) => {
    ids.set(piece, id);
    longest = Math.max(longest, piece.length);
    rarest = Math.min(rarest, score);
    return score;
  });
  model.unk_token_id = unknown;
  model.unk_score = rarest - UNKNOWN_PENALTY;
  model.trie = {
    common_prefix_search(characters, start) {
      const found = [];
      let prefix = '';
      for (let at = start; at < characters.length && prefix.length < longest; at++) {
        prefix += characters[at];
        if (ids.has(prefix)) found.push(prefix);
      }
      return found;
    },
  };
}
