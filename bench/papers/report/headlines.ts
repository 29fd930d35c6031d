import { presets } from '../../../lib/index.js';
import { DATASET_TITLES } from '../datasets.js';
import { HEADLINES, variant, withOneLayer } from '../variants.js';
import { aurocOf, rate } from './detection.js';
import { cell, table } from './markdown.js';
import type { Runs } from './runs.js';

/** Each paper's own method, as its preset trains it and with the one-layer settings. */
export function headlineTable(runs: Runs): string {
  const rows = HEADLINES.flatMap(({ dataset, preset, outOfScopeF1, inScopeF1 }) => {
    const { objective, score, threshold } = presets[preset];
    const usual = variant(dataset, objective);
    return [usual, withOneLayer(usual)].map((model) => [
      `\`${preset}\`, ${DATASET_TITLES[dataset]}`,
      model === usual ? 'preset' : 'one layer',
      cell(runs.sample(model, rate('outOfScopeF1', score, threshold)), outOfScopeF1),
      cell(runs.sample(model, rate('inScopeF1', score, threshold)), inScopeF1),
      cell(runs.sample(model, aurocOf(score))),
      cell(runs.sample(model, rate('outOfScopeF1', score, 'in-scope'))),
    ]);
  });
  const header = [
    'Method',
    'Network',
    'Out-of-scope F1',
    'In-scope F1',
    'AUROC',
    'Out-of-scope F1 at 5%',
  ];
  return table('The headline figures', header, rows);
}
