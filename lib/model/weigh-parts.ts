// Which part of a message decides it. No threshold is read here, so thresholds are fitted on the result.
import type { Readings } from '../addon/runtime.js';
import { OutscopeError } from '../errors.js';
import type { Part } from '../messages/parts.js';
import type { Scorer } from '../scores/score.js';
import { rowOf } from '../scores/vectors.js';
import type { ScoreScale } from './confidence.js';
import type { StoredExample } from './examples.js';
import type { ReadMessages, ServedNetwork } from './served-network.js';

/** A part as it counts toward its message. */
export interface WeighedPart {
  readonly part: Part;
  /** Among the readings. */
  readonly row: number;
  /** The likeliest. */
  readonly intent: number;
  readonly ownScore: number;
  /** With what is added for its place in the message. */
  readonly score: number;
  readonly isNegated: boolean;
}

/** NaN is above no threshold, so it would be accepted if it were let through. */
export function finiteScore(scorer: Scorer, readings: Readings, row: number): number {
  const score = scorer.score(readings, row);
  if (Number.isFinite(score)) return score;
  throw new OutscopeError('INVALID_MODEL', `a score must be a finite number, not ${score}`);
}

// Evidence runs from 0 at junk's score to 1 at a training row's. These are amounts of it, chosen on dev rows.
/** What the best of n pieces that ask for nothing has by chance is `usual` + `rise` ln n. */
const BY_CHANCE = { usual: 0.15, rise: { statement: 0.11, other: 0.03 } };
/** What any piece gives up, for each factor of e in their number, so that the whole wins a tie. */
const PIECE_COST = { statement: 0.02, other: 0.005 };
/** For a clause that no second request goes with; and for each statement in a pair of clauses. */
const CLAUSE_COST = { alone: 0.4, statement: 0.15 };
const FOOTER_COST = 0.25;
/** A negated clause stands only if it has this much more than it has without the negation. */
const NEGATION_GAIN = 0.1;
/** With this much, what is negated is plain, however well another part asks for it. */
const PLAINLY_NEGATED = 0.4;
/** For a part that holds a negated clause, but has another intent than the one negated. */
const NEGATION_COST = 0.25;
/** A whole of more sentences than this is judged as a piece is: a long text resembles something by chance. */
export const FEW_PIECES = 4;
/** The cosine with an example above which a text is that example, but for rounding. */
const SAME_TEXT = 0.995;

const holds = (outer: Part, inner: Part): boolean =>
  outer.start <= inner.start && inner.end <= outer.end;

export class PartWeigher {
  readonly #courtesies: ReadonlySet<number>;

  /** The scale is needed only where the classifier cuts messages. */
  constructor(
    private readonly network: Pick<ServedNetwork, 'classifier' | 'votes' | 'shape'>,
    private readonly scorer: Scorer,
    private readonly scale: ScoreScale = { junk: 0, span: 0 },
  ) {
    const { intents, cutting } = network.classifier;
    this.#courtesies = new Set(cutting?.courtesyIntents.map((name) => intents.indexOf(name)));
  }

  /** The parts that could decide the message `at`, with the one that does first. */
  weigh({ messages, readings, tokenised, firstRows }: ReadMessages, at: number): WeighedPart[] {
    const { parts, holdsOnly } = messages[at];
    const listed = readings.candidates.length / tokenised.length;
    const all = parts.map((part, place): WeighedPart => {
      const row = firstRows[at] + place;
      const ownScore = finiteScore(this.scorer, readings, row);
      const score = ownScore + (holdsOnly === 'unread-script' ? this.scale.span : 0);
      const intent = readings.candidates[row * listed];
      return { part, row, intent, ownScore, score, isNegated: false };
    });
    if (all.length === 1) return all;
    // An example's label was given to the whole of it, so no piece can overrule that.
    if (this.#nearest(readings, all[0]).similarity > SAME_TEXT) return all.slice(0, 1);

    const readable = all.filter(({ row }, place) => place === 0 || !tokenised[row].unreadable);
    const said = readable.filter(({ part }) => part.role !== 'affirmed');
    const affirmed = readable.filter((one) => {
      if (one.part.role !== 'affirmed') return false;
      const clause = said.findLast(({ part }) => holds(part, one.part));
      return !clause || !this.#isAskedInTheNegative(readings, clause, one);
    });
    return this.#inContext(said, affirmed).sort((left, right) => left.score - right.score);
  }

  /** As "don't send me emails" is: nearer to a negative example than it is, without its negation, to any. */
  #isAskedInTheNegative(readings: Readings, clause: WeighedPart, affirmed: WeighedPart): boolean {
    const { example, similarity } = this.#nearest(readings, clause);
    if (!example?.isNegative || example.intent === null) return false;
    return similarity > this.#nearest(readings, affirmed).similarity;
  }

  #nearest(
    { features }: Readings,
    { row }: WeighedPart,
  ): { similarity: number; example?: StoredExample } {
    const vote = this.network.votes(rowOf(features, this.network.shape.dimensions, row)).at(0);
    const example = vote && this.network.classifier.head?.examples[vote.example];
    return { similarity: vote?.similarity ?? 0, example };
  }

  #inContext(said: readonly WeighedPart[], affirmed: readonly WeighedPart[]): WeighedPart[] {
    const { span } = this.scale;
    const pieces = said.slice(1);
    const count = Math.max(1, pieces.filter(({ part }) => part.role === 'piece').length);
    const isLong =
      pieces.filter(({ part }) => part.role === 'piece' && !part.sentence).length > FEW_PIECES;
    const isCourtesy = ({ intent }: WeighedPart): boolean => this.#courtesies.has(intent);
    // A message is a courtesy only as far as every piece of it is.
    const asCourtesy = pieces.every(isCourtesy)
      ? Math.max(...said.map(({ ownScore }) => ownScore))
      : this.scale.junk;
    const plainly = this.scale.junk - PLAINLY_NEGATED * span;
    const { isTakenBack = false } = said[0].part;
    const standsApart = (one: WeighedPart): boolean =>
      isCourtesy(one) || affirmed.some(({ part }) => holds(one.part, part));
    return said.map((one) => {
      const negating = affirmed.filter(
        ({ ownScore }) => ownScore < Math.max(one.ownScore + NEGATION_GAIN * span, plainly),
      );
      const isNegated = isTakenBack || negating.some(({ intent }) => intent === one.intent);
      const holdsNegation = negating.some(({ part }) => holds(one.part, part));
      const cost = isNegated ? 1 : holdsNegation ? NEGATION_COST : 0;
      const { sentence } = one.part;
      const siblings = sentence
        ? pieces.filter((other) => other !== one && other.part.sentence === sentence)
        : [];
      const inSentence = siblings.some(standsApart) ? one.ownScore : this.#beside(siblings, one);
      const own = isCourtesy(one) ? Math.max(inSentence, asCourtesy) : inSentence;
      const byChance = one === said[0] && !isLong ? 0 : this.#costAmong(count, one);
      return { ...one, isNegated, score: own + span * cost + byChance };
    });
  }

  /**
   * A clause seldom means alone what it means in its sentence. It counts in full only as far as another
   * clause is a second request, or where it alone asks for something.
   */
  #beside(siblings: readonly WeighedPart[], { part, intent, ownScore }: WeighedPart): number {
    const { span } = this.scale;
    const asksAlone = !part.isStatement && siblings.every((other) => other.part.isStatement);
    if (siblings.length === 0 || asksAlone) return ownScore;
    const statements = (other: Part): number =>
      Number(part.isStatement) + Number(other.isStatement);
    const second = siblings
      .filter((other) => other.intent !== intent)
      .map((other) => other.ownScore + span * CLAUSE_COST.statement * statements(other.part));
    return Math.min(ownScore + span * CLAUSE_COST.alone, Math.max(ownScore, Math.min(...second)));
  }

  /** Each of `count` pieces is one more chance of a false accept. */
  #costAmong(count: number, { part, ownScore }: WeighedPart): number {
    const { junk, span } = this.scale;
    const isWhole = part.role === 'whole';
    const kind = isWhole || part.isStatement ? 'statement' : 'other';
    const byChance = junk - span * (BY_CHANCE.usual + BY_CHANCE.rise[kind] * Math.log(count));
    // What falls short of chance is pushed toward junk. What beats it meets the threshold as if alone.
    const shortfall = 2 * Math.max(0, ownScore - byChance);
    const place = isWhole ? 0 : PIECE_COST[kind] * Math.log(count);
    return shortfall + span * (place + (part.role === 'footer' ? FOOTER_COST : 0));
  }
}
