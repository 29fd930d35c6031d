import { presets, type ThresholdRuleName } from '../../../lib/parts.js';
import { cell, table } from '../../support/markdown.js';
import { DATASET_TITLES, type DatasetName } from '../datasets.js';
import type { ScoreKey } from '../result.js';
import { HEADLINES, variant, withOneLayer } from '../variants.js';
import { aurocOf, confusionOf, rate } from './detection.js';
import type { Figure, Runs } from './runs.js';

/**
 * The papers do not state it, but F1 = 2 TP / (TP + P + FP) gives FP = P (2 recall / F1 - recall - 1)
 * for the P out-of-scope test rows that they list. All rates are percentages.
 */
function impliedFalseRejects(dataset: DatasetName, f1: number, recall: number): number {
  const outOfScopePerInScope = dataset === 'snips' ? 200 / 500 : 1000 / 4500;
  return outOfScopePerInScope * ((200 * recall) / f1 - recall - 100);
}

function falseRejectRate(score: ScoreKey, rule: ThresholdRuleName): Figure {
  return (result) => {
    const { errors, inScopeRows } = confusionOf(result, score, rule);
    return (100 * errors.falseRejects) / inScopeRows;
  };
}

/** Each paper's own method, as its preset trains it and with the one-layer settings. */
export function headlineTable(runs: Runs): string {
  const rows = HEADLINES.flatMap(({ dataset, preset, outOfScopeF1, recall, inScopeF1 }) => {
    const { objective, score, threshold } = presets[preset];
    const usual = variant(dataset, objective);
    return [usual, withOneLayer(usual)].map((model) => [
      `\`${preset}\`, ${DATASET_TITLES[dataset]}`,
      model === usual ? 'preset' : 'one layer',
      cell(runs.sample(model, rate('outOfScopeF1', score, threshold)), outOfScopeF1),
      cell(runs.sample(model, rate('inScopeF1', score, threshold)), inScopeF1),
      cell(
        runs.sample(model, falseRejectRate(score, threshold)),
        impliedFalseRejects(dataset, outOfScopeF1, recall),
      ),
      cell(runs.sample(model, aurocOf(score))),
      cell(runs.sample(model, rate('outOfScopeF1', score, 'in-scope'))),
    ]);
  });
  const header = [
    'Method',
    'Network',
    'Out-of-scope F1',
    'In-scope F1',
    'In-scope rows rejected',
    'AUROC',
    'Out-of-scope F1 at 5%',
  ];
  return table('The headline figures', header, rows);
}
