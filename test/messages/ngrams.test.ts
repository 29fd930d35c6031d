import { expect, it } from 'vitest';

import { EDGE, JOINER, Ngrams, REQUEST } from '../../lib/messages/ngrams.js';
import { wordsOf } from '../../lib/messages/words.js';
import { fitTagger } from '../../lib/training/messages/fit-tagger.js';

const NONE = {
  openings: [],
  closings: [],
  setApart: [],
  statements: [],
  negated: [],
  negatives: 'not',
};
const [and, then, also, go, now] = wordsOf('and then also go now').words.map(({ key }) => key);

it('has the chances that listing every sentence of the patterns gives', async () => {
  // The joiners are "and" 1/4, "and then" 1/4 and "also" 1/2. The requests are "go" 2/3 and "go now" 1/3.
  const phrases = { ...NONE, joiners: ['and (|then)', 'also'], requests: ['go (||now)'] };
  const ngrams = new Ngrams(await fitTagger([phrases]));
  const chances = [
    ngrams.inPhrase(JOINER, EDGE, EDGE, also),
    ngrams.inPhrase(JOINER, EDGE, and, then),
    ngrams.inPhrase(JOINER, and, then, EDGE),
    ngrams.inPhrase(JOINER, EDGE, also, then),
    ngrams.inRequest(REQUEST, go, now),
    ngrams.inRequest(REQUEST, go, EDGE),
  ].map(Math.exp);
  expect(chances).toEqual([1 / 2, 1 / 2, 1, 0, 1 / 3, 2 / 3].map((one) => expect.closeTo(one, 6)));
});
