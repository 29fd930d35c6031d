import { OutscopeError } from '../errors.js';
import { plural } from '../evaluation/phrases.js';
import type { Score } from '../scores/index.js';
import { type ThresholdRule, type ThresholdRuleName, thresholdRules } from '../thresholds/index.js';
import { partFrom, type RejectionOptions } from './options.js';
import { isInScope } from './rows.js';
import type { TrainingRows } from './split.js';
import type { Watch } from './watch.js';

/** Below this, the best F1 says more about the few rows than about the traffic. */
const FEWEST_OUT_OF_SCOPE_ROWS = 10;
/** The share of correctly classified rows that a default rule may reject. */
const MOST_REJECTED = 0.1;

function refuse(reason: string): never {
  throw new OutscopeError('INVALID_ARGUMENT', reason);
}

export function checkScoreFits(score: Score, intents: number, hasOutOfScopeClass: boolean): void {
  if (score.needsSeveralIntents && intents === 1) {
    refuse(`the ${score.name} score compares intents, and there is only one`);
  }
  if (score.needsOutOfScopeClass && !hasOutOfScopeClass) {
    refuse(
      `the ${score.name} score reads an out-of-scope class, which only the n-plus-one objective trains`,
    );
  }
}

/** A method that defines its own boundary is served with it, unless the user says otherwise. */
export function usualRule(
  score: Score | undefined,
  otherwise: ThresholdRuleName,
): ThresholdRuleName {
  return score?.boundary === undefined ? otherwise : 'boundary';
}

/**
 * In rows held out from the training data, the share that is out of scope is an accident, often a
 * majority; the best F1 on them can then lie in rejecting nearly everything.
 */
function withinReason(rule: ThresholdRule): ThresholdRule {
  const strictest = thresholdRules.correct({ rejectRate: MOST_REJECTED });
  return {
    ...rule,
    fit(rows) {
      const floors = strictest.fit(rows);
      return Array.from(rule.fit(rows), (threshold, intent) => Math.max(threshold, floors[intent]));
    },
  };
}

/** The rule that the user chose, if it can work; or else the usual one, if the rows support it. */
export function chooseRule(
  choice: RejectionOptions['threshold'],
  usual: ThresholdRuleName,
  score: Pick<Score, 'name' | 'boundary'>,
  { dev, isDevGiven }: Pick<TrainingRows, 'dev' | 'isDevGiven'>,
  { notify }: Watch,
): ThresholdRule {
  const hasBoundary = score.boundary !== undefined;
  const rule = partFrom(thresholdRules, choice ?? usual);
  const outOfScope = dev.filter((row) => !isInScope(row)).length;
  if (rule.needsBoundary && !hasBoundary) {
    refuse(
      `the ${rule.name} threshold needs a score with a boundary of its own, and ${score.name} has none`,
    );
  }
  if (!rule.needsOutOfScopeRows || (choice && outOfScope > 0)) return rule;
  if (outOfScope >= FEWEST_OUT_OF_SCOPE_ROWS) return isDevGiven ? rule : withinReason(rule);
  if (choice) {
    refuse(
      `the ${rule.name} threshold needs held-out rows that are out of scope, and there are none; ` +
        'add some, labelled "oos", or use the correct or in-scope threshold',
    );
  }
  notify(
    `with ${plural(outOfScope, 'out-of-scope row')} held out (the ${rule.name} threshold wants ` +
      `${FEWEST_OUT_OF_SCOPE_ROWS}), the threshold is set to reject 5% of correctly classified rows`,
  );
  return thresholdRules.correct();
}
