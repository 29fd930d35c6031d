import { OutscopeError } from '../../../errors.js';
import { message, option } from '../../../message.js';
import type { EncoderOptions } from '../options.js';
import { biLstmEncoder } from './bilstm.js';
import type { Encoder, EncoderJob } from './encoder.js';
import { transformerEncoder } from './transformer.js';

export type { Encoder };

/** Refuses the options of the other kind of encoder, which would otherwise be ignored. */
export function checkEncoderOptions(name: string, options: EncoderOptions): void {
  const { frozenLayers, vectors, trainVectors, layers, dropout } = options;
  const isBiLstm = name === 'bilstm';
  const foreign = isBiLstm
    ? { frozenLayers }
    : { vectors, trainVectors, layers, 'dropout.words': dropout?.words };
  for (const [setting, value] of Object.entries(foreign)) {
    if (value === undefined) continue;
    const owner = isBiLstm ? 'a transformer' : 'the bilstm encoder';
    throw new OutscopeError(
      'INVALID_ARGUMENT',
      message`${option(setting, `train: ${setting}`)} is for ${owner}, not ${name}; name another encoder or preset`,
    );
  }
}

export function openEncoder(
  name: string,
  options: EncoderOptions,
  job: EncoderJob,
): Promise<Encoder> {
  return name === 'bilstm' ? biLstmEncoder(options, job) : transformerEncoder(name, options, job);
}
