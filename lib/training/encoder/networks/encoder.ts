import type {
  BiLstmShape,
  EncoderShape,
  ServedWeights,
  TokenRows,
  Weights,
} from '../../../addon/network.js';
import type { NativeTrainer, TrainerSettings } from '../../../addon/trainer.js';
import type { Random } from '../../../random.js';
import type { TokenizerSpec } from '../../../text/tokenizer.js';
import type { Hyperparameters } from '../hyperparameters.js';
import type { Row } from '../../rows.js';
import type { Watch } from '../../watch.js';

/** What a preset settles about the network. */
export interface NetworkChoices {
  /** These two are the BiLSTM's. */
  readonly layers: number;
  readonly pooling: BiLstmShape['pooling'];
  /** `annealed` keeps the last epoch, under a falling learning rate; `early-stopping` keeps the best. */
  readonly schedule: 'annealed' | 'early-stopping';
  /** Whether slips of spelling are repaired. */
  readonly spelling: boolean;
}

export interface EncoderJob extends Watch {
  readonly rows: {
    /** Those that the network is trained on. */
    readonly train: readonly Row[];
    /** Those and any that only the head learns: the tokenizer must read them all. */
    readonly learnt: readonly Row[];
    readonly dev: readonly Row[];
  };
  readonly choices: NetworkChoices;
  /** Those whose pieces a multilingual model's vocabulary can do without. */
  readonly spareScripts?: readonly string[];
  readonly threads: number;
  readonly random: Random;
}

/** An encoder as training finds it: how it reads text, and what it starts from. */
export interface Encoder {
  readonly tokenizer: TokenizerSpec;
  readonly shape: EncoderShape;
  /** For the model file. */
  readonly settings: { readonly encoder: string } & Record<string, string | number | boolean>;
  /** What suits it and the rows, where the user does not say. */
  readonly defaults: Hyperparameters;
  /** The tensors that training leaves as they are, ready to be served. */
  readonly frozen: ServedWeights;
  plan(corpus: TokenRows): TrainingPlan;
}

/** An encoder's way into the trainer and out again, for one corpus. */
export interface TrainingPlan {
  /** These two may leave out, and renumber, the tokens that the corpus lacks. */
  readonly shape: EncoderShape;
  readonly corpus: TokenRows;
  readonly settings: Pick<
    TrainerSettings,
    'pretrained' | 'trainsVectors' | 'frozenLayers' | 'mixedPrecision'
  >;
  /** Called before the trainer is started. */
  readonly fill?: (trainer: NativeTrainer) => Promise<void>;
  /** Every tensor of the classifier, as it is to be served. */
  readonly serve: (trained: Weights) => Promise<ServedWeights>;
}

/** The tokens that a BiLSTM knows, with the vectors that training starts from. */
export interface TokenTable {
  readonly tokenizer: TokenizerSpec;
  readonly vectorSize: number;
  /** [tokens, vectorSize]; the unknown token's is zero. */
  readonly vectors: Float32Array;
  readonly isPretrained: boolean;
}
