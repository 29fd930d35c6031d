import { OUT_OF_SCOPE } from '../data/dataset.js';
import type { Random } from '../random.js';
import { ConfusionMatrix } from './confusion.js';
import { byFigure, type Figures } from './figures.js';
import { rankingFigures } from './ranking.js';

export interface NumberedRow {
  readonly label: number;
  readonly decision: number;
  readonly score: number;
}

/** Test rows as numbers: the in-scope ones, then the others, each by rising score. */
export class Sample {
  readonly matrix: ConfusionMatrix;

  static of(intents: number, rows: readonly NumberedRow[]): Sample {
    const side = ({ label }: NumberedRow): number => Number(label === OUT_OF_SCOPE);
    // Two infinite scores differ by NaN, which `sort` takes as a tie.
    const sorted = rows.toSorted(
      (one, other) => side(one) - side(other) || one.score - other.score,
    );
    return new Sample(
      intents,
      Int32Array.from(sorted, ({ label }) => label),
      Int32Array.from(sorted, ({ decision }) => decision),
      Float64Array.from(sorted, ({ score }) => score),
    );
  }

  private constructor(
    intents: number,
    private readonly labels: Int32Array,
    private readonly decisions: Int32Array,
    private readonly scores: Float64Array,
  ) {
    this.matrix = new ConfusionMatrix(intents, labels, decisions);
  }

  figures(): Figures {
    const { matrix, scores } = this;
    const ranking = rankingFigures({
      inScope: scores.subarray(0, matrix.inScopeRows),
      outOfScope: scores.subarray(matrix.inScopeRows),
    });
    return byFigure((name) =>
      name === 'auroc' || name === 'fpr95' ? ranking[name] : matrix[name],
    );
  }

  /** As many rows of each kind, drawn with replacement. Counting the draws keeps them sorted. */
  resampled(random: Random): Sample {
    const { intents, rows, inScopeRows, outOfScopeRows } = this.matrix;
    const draws = new Int32Array(rows);
    for (let row = 0; row < inScopeRows; row++) draws[random.below(inScopeRows)]++;
    for (let row = 0; row < outOfScopeRows; row++) {
      draws[inScopeRows + random.below(outOfScopeRows)]++;
    }
    const [labels, decisions] = [new Int32Array(rows), new Int32Array(rows)];
    const scores = new Float64Array(rows);
    for (let row = 0, at = 0; row < rows; row++) {
      for (const end = at + draws[row]; at < end; at++) {
        labels[at] = this.labels[row];
        decisions[at] = this.decisions[row];
        scores[at] = this.scores[row];
      }
    }
    return new Sample(intents, labels, decisions, scores);
  }
}
