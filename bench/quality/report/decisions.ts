// Turns a peer's scores into decisions, with the library's own threshold rules.
import { mean } from 'simple-statistics';

import { OUT_OF_SCOPE } from '../../../lib/data/dataset.js';
import { ConfusionMatrix } from '../../../lib/index.js';
import { type ThresholdRule, thresholdRules } from '../../../lib/parts.js';
import type { PeerResult, ReadRow, Result } from '../result.js';
import { scoredRows } from './figures.js';

/** Rejects a share of the in-scope held-out rows. */
export interface Share {
  readonly rule: 'in-scope' | 'tail';
  readonly rejectRate: number;
}

const percents = (rule: Share['rule'], least: number, most: number): Share[] =>
  Array.from({ length: most - least + 1 }, (_, at) => ({ rule, rejectRate: (least + at) / 100 }));
const SHARES = [...percents('in-scope', 0, 70), ...percents('tail', 1, 50)];

const ruleOf = ({ rule, rejectRate }: Share): ThresholdRule => thresholdRules[rule]({ rejectRate });

function deciderOf({ dev, intents }: PeerResult, rule: ThresholdRule): (row: ReadRow) => number {
  const threshold = rule.fit(scoredRows(dev, intents.length))[0];
  return (row) => (row.unreadable || row.score > threshold ? OUT_OF_SCOPE : row.candidate);
}

/** Rows of both kinds that are neither trained on nor tested on; none if the task has none. */
function developmentRows({ dev, unknown, seen }: PeerResult): readonly ReadRow[] {
  return unknown.length > 0 ? [...dev, ...unknown] : seen;
}

/** The share with the best macro-F1 on development rows, as a mean over a peer's runs. */
export function bestShare(results: readonly PeerResult[]): Share | undefined {
  const runs = results.filter((result) => developmentRows(result).length > 0);
  if (runs.length === 0) return undefined;
  const merits = SHARES.map((share) =>
    mean(
      runs.map((run) => {
        const rows = developmentRows(run);
        const labels = rows.map(({ label }) => label);
        const decisions = rows.map(deciderOf(run, ruleOf(share)));
        return new ConfusionMatrix(run.intents.length, labels, decisions).macroF1 ?? 0;
      }),
    ),
  );
  return SHARES[merits.indexOf(Math.max(...merits))];
}

/** `undefined` if the run needs a share, and no run that could choose one is stored yet. */
export function withDecisions(result: PeerResult, share: Share | undefined): Result | undefined {
  const hasBothKinds = result.dev.some(({ label }) => label === OUT_OF_SCOPE);
  const rule = hasBothKinds ? thresholdRules.reweighted() : share && ruleOf(share);
  if (!rule) return undefined;
  const decide = deciderOf(result, rule);
  const [dev, seen, test] = [result.dev, result.seen, result.test].map((rows) =>
    rows.map((row) => ({ ...row, decision: decide(row) })),
  );
  return { ...result, dev, seen, test };
}
