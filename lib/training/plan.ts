// From a preset and the options that override it to the parts of one run.
import { OutscopeError } from '../errors.js';
import { type Message, message, option } from '../message.js';
import { type Score, scores } from '../scores/index.js';
import type { NetworkChoices } from './encoder/networks/encoder.js';
import { checkEncoderOptions } from './encoder/networks/index.js';
import { type Objective, objectives } from './encoder/objectives/index.js';
import type { HeadSettings } from './head/fit.js';
import type { TrainOptions } from './options.js';
import { partFrom } from './parts.js';
import { type Preset, type PresetName, presets } from './presets.js';

export interface Plan
  extends
    NetworkChoices,
    Pick<Preset, 'encoder' | 'multilingual' | 'threshold' | 'smallIntentShare'> {
  readonly preset: PresetName;
  /** Absent where the encoder is left as it is. */
  readonly objective: Objective | undefined;
  /** Absent where the objective's own head is served. */
  readonly head: HeadSettings | undefined;
  /** Absent where no row need be held out, since nothing is fitted that the head cannot leave it out of. */
  readonly heldOutShare: number | undefined;
  readonly score: Score;
}

const TRAINING_OPTIONS = [
  'frozenLayers',
  'epochs',
  'patience',
  'batchSize',
  'learningRate',
  'weightDecay',
  'gradientLimit',
  'dropout',
] as const;

function refuse(problem: Message): never {
  throw new OutscopeError('INVALID_ARGUMENT', message`train: ${problem}`);
}

/** Options that would otherwise be ignored. */
function checkUntrained(preset: string, encoder: string, options: TrainOptions): void {
  const trainsNothing = `the ${preset} preset leaves its encoder as it is`;
  if (encoder === 'bilstm') refuse(`${trainsNothing}, so it needs a pretrained transformer`);
  const unused = TRAINING_OPTIONS.find((name) => options[name] !== undefined);
  if (options.device === 'cuda') refuse(`${trainsNothing}, and runs on the CPU`);
  if (unused) refuse(message`${trainsNothing}, and has no use for ${option(unused)}`);
}

export function planOf(options: TrainOptions): Plan {
  const { preset: name = 'accurate' } = options;
  const preset: Preset = presets[name];
  const { encoder = preset.encoder, objective: chosen = preset.objective } = options;
  checkEncoderOptions(encoder, options);
  const objective = chosen === 'none' ? undefined : partFrom(objectives, chosen);
  if (!objective) checkUntrained(name, encoder, options);

  // Most objectives shape the logits of their own head, so that is the one to serve.
  const replacesHead = objective === undefined || objective.trainsEncoderOnly;
  const head = replacesHead && preset.head !== 'trained' ? preset.head : undefined;
  if (!head && options.keepExamples) {
    refuse(
      message`${option('keepExamples')} needs a head that keeps examples, as accurate, instant and fast have`,
    );
  }
  const ownScore = objective?.outOfScopeRows === 'class' ? 'n-plus-one' : 'energy';
  const score = partFrom(scores, options.score ?? (head ? preset.score : ownScore));
  return {
    ...preset,
    preset: name,
    encoder,
    layers: options.layers ?? preset.layers,
    spelling: options.spelling ?? preset.spelling,
    objective,
    head,
    heldOutShare: objective || score.needsTrainingRows ? preset.heldOutShare : undefined,
    score,
  };
}
