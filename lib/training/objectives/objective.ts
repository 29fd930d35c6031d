import type { Recipe } from '../../addon/trainer.js';
import type { Verdict } from '../mining.js';
import type { Sampler } from '../samplers/sampler.js';

/** A run of epochs with one sampler, one set of losses and a fresh optimiser. */
export interface Stage extends Pick<Recipe, 'losses' | 'adversarialStep'> {
  readonly name: string;
  /** The most epochs, unless the `epochs` option says otherwise. */
  readonly epochs: number;
  /** Whether `epochs` is only the BiLSTM's default, which a transformer's own replaces. */
  readonly hasUsualLength?: boolean;
  /** On small data, raise `epochs` to allow this many steps. */
  readonly fewestSteps?: number;
  readonly sampler: Sampler;
}

/** What an objective can do with the network that is being trained. */
export interface TrainingSession {
  /** Runs a stage. If it has a cross-entropy term, it stops early and keeps its best epoch. */
  run(stage: Stage): Promise<void>;
  /** Forgets all training: fresh weights. */
  restart(): Promise<void>;
  /** What the network now makes of each in-scope training row. */
  verdicts(): Promise<Verdict[]>;
}

/** A way to train the network. */
export interface Objective {
  readonly name: string;
  /** Whether it learns from out-of-scope rows, as rows with no class or as a class of their own. */
  readonly outOfScopeRows?: 'unlabelled' | 'class';
  /** If set, the head's logits are this times the cosine of features and class weights. */
  readonly cosineScale?: number;
  readonly train: (session: TrainingSession) => Promise<void>;
}
