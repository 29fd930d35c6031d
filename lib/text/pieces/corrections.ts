// Where the JavaScript library departs from the Python one, whose ids the models were trained on.
import { characterMap } from './character-map.js';
import { isA, type LibraryTokenizer, type Step, stepsOf } from './library.js';

const ASTRAL_IDEOGRAPH =
  /[\u{20000}-\u{2a6df}\u{2a700}-\u{2b81f}\u{2b920}-\u{2ceaf}\u{2f800}-\u{2fa1f}]/gu;
const WORD = String.raw`\p{Alphabetic}\p{M}\p{Nd}\p{Pc}\p{Join_Control}`;
const WORD_OR_SYMBOLS = new RegExp(String.raw`[${WORD}]+|[^${WORD}\p{White_Space}]+`, 'gu');

/** Rewrites a text before a normaliser sees it. */
function prepare(step: Step, rewrite: (text: string) => string): void {
  const normalize = step.normalize.bind(step);
  step.normalize = (text) => normalize(rewrite(text));
}

function correctNormaliser(step: Step): void {
  const { lowercase, handle_chinese_chars, precompiled_charsmap } = step.config ?? {};
  // The library ignores the table and applies NFKC.
  if (typeof precompiled_charsmap === 'string' && precompiled_charsmap !== '') {
    step.normalize = characterMap(precompiled_charsmap);
  }
  // It looks for ideographs among UTF-16 code units.
  if (handle_chinese_chars) prepare(step, (text) => text.replace(ASTRAL_IDEOGRAPH, ' $& '));
  // Python lowers a character at a time, so it makes no final sigma.
  if (lowercase || isA(step, 'LowercaseNormalizer')) {
    prepare(step, (text) => text.replaceAll('Σ', 'σ'));
  }
}

/** JavaScript's \s and \w are not Unicode's. */
function correctPreTokenizer(step: Step): void {
  if (isA(step, 'ByteLevelPreTokenizer', 'BertPreTokenizer') && step.pattern) {
    const source = step.pattern.source.replaceAll('\\s', '\\p{White_Space}');
    step.pattern = new RegExp(source.replaceAll('\\S', '\\P{White_Space}'), 'gu');
  } else if (isA(step, 'WhitespaceSplitPreTokenizer')) {
    step.pre_tokenize_text = (text) => text.match(/\P{White_Space}+/gu) ?? [];
  } else if (isA(step, 'WhitespacePreTokenizer')) {
    step.pre_tokenize_text = (text) => text.match(WORD_OR_SYMBOLS) ?? [];
  }
}

export function correct(tokenizer: LibraryTokenizer): void {
  stepsOf(tokenizer.normalizer).forEach(correctNormaliser);
  stepsOf(tokenizer.pre_tokenizer).forEach(correctPreTokenizer);
}
