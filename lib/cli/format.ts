import type { Evaluation } from '../evaluation/evaluate.js';
import type { Prediction, Reason } from '../model/prediction.js';

const REJECTIONS: Record<Exclude<Reason, 'match'>, string> = {
  'out-of-scope': '(out of scope)',
  empty: '(empty)',
  'unknown-words': '(unknown words)',
};

export function percent(rate: number | null): string {
  return rate === null ? 'n/a' : `${(100 * rate).toFixed(1)}%`;
}

/** The intent or why there is none, the confidence in that intent, and the text. */
export function predictionColumns({ text, intent, reason, confidence }: Prediction): string[] {
  return reason === 'match'
    ? [String(intent), confidence.toFixed(3), text]
    : [REJECTIONS[reason], '-', text];
}

export function evaluationLines(evaluation: Evaluation): string[] {
  const { inScopeRows, outOfScopeRows, errors } = evaluation;
  const figures = {
    'In-scope accuracy': percent(evaluation.inScopeAccuracy),
    'In-scope F1': percent(evaluation.inScopeF1),
    'Out-of-scope recall': percent(evaluation.outOfScopeRecall),
    'Out-of-scope F1': percent(evaluation.outOfScopeF1),
    Accuracy: percent(evaluation.accuracy),
    MCC: evaluation.mcc?.toFixed(3) ?? 'n/a',
    AUROC: percent(evaluation.auroc),
    FPR95: percent(evaluation.fpr95),
    'False accepts': String(errors.falseAccepts),
    'False rejects': String(errors.falseRejects),
    'Wrong intents': String(errors.wrongIntents),
  };
  return [
    `Test rows: ${inScopeRows} in scope, ${outOfScopeRows} out of scope`,
    ...Object.entries(figures).map(([name, value]) => `${name.padEnd(20)}${value.padStart(7)}`),
  ];
}
