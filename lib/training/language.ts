// Which pretrained model reads the training rows' language.
import type { TrainOptions } from './options.js';
import type { Plan } from './plan.js';
import type { Watch } from './watch.js';

/** The options that name the encoder and its vectors, with the preset's for these languages in their place. */
export function encoderFor(
  languages: readonly string[],
  { encoder, multilingual }: Plan,
  options: TrainOptions,
  { notify }: Watch,
): { encoder: string; vectors?: string; isChosen: boolean } {
  const isNamed = (encoder === 'bilstm' ? options.vectors : options.encoder) !== undefined;
  if (!multilingual || isNamed || languages.every((language) => language === 'en')) {
    return { encoder, vectors: options.vectors, isChosen: false };
  }
  const names = new Intl.DisplayNames('en', { type: 'language' });
  const list = new Intl.ListFormat('en-GB').format(languages.map((code) => names.of(code) ?? code));
  const what = encoder === 'bilstm' ? 'the token vectors are those of' : 'the encoder is';
  notify(`the rows are in ${list}, so ${what} ${multilingual}`);
  return encoder === 'bilstm'
    ? { encoder, vectors: multilingual, isChosen: true }
    : { encoder: multilingual, isChosen: true };
}
