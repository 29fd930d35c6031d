import type { Readings } from '../../addon/runtime.js';
import { gapBetween, type ScoreScale } from '../../model/confidence.js';
import { featuresAt, labelsOf, type NeighbourHead } from '../../model/examples.js';
import { Readouts } from '../../model/readouts.js';
import type { ServedNetwork } from '../../model/served-network.js';
import { finiteScore, PartWeigher } from '../../model/weigh-parts.js';
import type { Keyed } from '../../repeats.js';
import { candidateCount, type Scorer } from '../../scores/index.js';
import type { ScoredRows } from '../../thresholds/index.js';
import { keyOf, type Row } from '../rows.js';

/** A labelled row, as the served model reads it. */
export interface ReadRow extends Keyed {
  readonly score: number;
  readonly label: number;
  /** The likeliest intents, and how far each one's logit is below the first's. */
  readonly candidates: readonly number[];
  readonly gaps: readonly number[];
}

export class RowReader {
  constructor(
    private readonly network: ServedNetwork,
    private readonly scorer: Scorer,
    private readonly signal?: AbortSignal,
  ) {}

  /** As messages, whose parts are weighed by the score's `scale`. */
  async texts(rows: readonly Row[], scale: ScoreScale | undefined): Promise<ReadRow[]> {
    const read: ReadRow[] = [];
    const readouts = new Readouts(this.network, this.scorer.needs);
    const weigher = new PartWeigher(this.network, this.scorer, scale);
    const texts = rows.map(({ text }) => text);
    await this.network
      .readParts(
        texts,
        (hasParts) => readouts.get(false, hasParts),
        (chunk, first) => {
          this.signal?.throwIfAborted();
          for (let at = 0; at < chunk.messages.length; at++) {
            const row = rows[first + at];
            const [best] = weigher.weigh(chunk, at);
            read.push({
              ...this.#row(chunk.readings, best.row, keyOf(row), row.label),
              score: best.score,
            });
          }
        },
      )
      .finally(() => readouts.close());
    return read;
  }

  /** The head's examples at `places`: each as if the head lacked it, or else as the head knows it. */
  async examples(
    head: NeighbourHead,
    intents: readonly string[],
    places: readonly number[],
    { isLeftOut }: { readonly isLeftOut: boolean },
  ): Promise<ReadRow[]> {
    const readout = this.network.readout(this.scorer.needs);
    const leftOut = Int32Array.from(places, (place) => (isLeftOut ? place : -1));
    const readings = await this.network
      .readWithout(featuresAt(head, places, Float32Array), leftOut, readout)
      .finally(() => readout.close());
    this.signal?.throwIfAborted();
    const labels = labelsOf(
      places.map((place) => head.examples[place]),
      intents,
    );
    return places.map((place, at) => this.#row(readings, at, place, labels[at]));
  }

  #row(readings: Readings, at: number, key: Keyed['key'], label: number): ReadRow {
    const count = candidateCount(this.network.shape);
    const chances = [...readings.probabilities.subarray(at * count, (at + 1) * count)];
    return {
      key,
      score: finiteScore(this.scorer, readings, at),
      label,
      candidates: [...readings.candidates.subarray(at * count, (at + 1) * count)],
      gaps: chances.map((chance) => gapBetween(chances[0], chance)),
    };
  }
}

export function toScoredRows(rows: readonly ReadRow[], intents: number): ScoredRows {
  return {
    scores: Float64Array.from(rows, ({ score }) => score),
    predicted: Int32Array.from(rows, ({ candidates }) => candidates[0]),
    labels: Int32Array.from(rows, ({ label }) => label),
    intents,
  };
}
