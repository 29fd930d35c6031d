import type { SubwordSpec } from '../tokenizer.js';
import { correct } from './corrections.js';
import { checkCost } from './cost.js';
import { isA, library, type LibraryTokenizer, stepsOf } from './library.js';
import { fillUnigram, type ScoredPieces } from './unigram.js';

/** The fields of tokenizer.json that are read here. */
interface Definition {
  readonly model?: {
    readonly type?: string;
    readonly vocab?: unknown;
    readonly unk_id?: number;
    readonly unk_token?: string;
    readonly max_input_chars_per_word?: number;
  };
  readonly added_tokens?: readonly { content: string; id: number; special?: boolean }[];
}

const SPACE_PIECE = '▁';
/** Stands for a text's pieces while the marks around them are found. */
const PLACEHOLDER = '\0';
const PLAIN_LETTERS = 32;
const PLAIN_WORD = new RegExp(`^ ?[a-z]{1,${PLAIN_LETTERS}}$`);
const NO_MARKS = { add_special_tokens: false };
const SPLITTERS_AT_SPACES = [
  'BertPreTokenizer',
  'ByteLevelPreTokenizer',
  'MetaspacePreTokenizer',
  'WhitespacePreTokenizer',
  'WhitespaceSplitPreTokenizer',
];

/**
 * A pretrained model's tokenizer as its makers defined it, except that it neither pads nor cuts,
 * and that no text spells a special token.
 */
export class PieceReader {
  readonly startMarks: readonly number[];
  readonly endMarks: readonly number[];
  /** Byte-level tokenizers have none. */
  readonly unknownToken: number | undefined;
  /** SentencePiece's token for a space that no other piece takes in. */
  readonly spaceToken: number | undefined;
  /** Whether a text reads as its words do, one by one and each with the space before it. */
  readonly splitsAtSpaces: boolean;
  /** Whether one unknown character makes its whole word unknown, as in WordPiece. */
  readonly losesWholeWords: boolean;
  readonly #tokenizer: LibraryTokenizer;
  /** Whether no step before the vocabulary can change or cut a plain word. */
  readonly #keepsPlainWords: boolean;

  /** Throws if the definition is unsound, or has a token past the `rows` of the token table. */
  constructor(definition: SubwordSpec['definition'], rows: number) {
    checkCost(definition);
    const { model, added_tokens: added = [] } = definition as Definition;
    const ordinary = added.filter(({ special }) => !special);
    const special = added.filter((token) => token.special);
    const isUnigram = Array.isArray(model?.vocab);
    const isWordPiece = model?.type === 'WordPiece';
    const lean = isWordPiece ? { ...model, vocab: {} } : model;
    const built = {
      ...definition,
      added_tokens: ordinary,
      decoder: null,
      model: isUnigram ? { type: 'Unigram', vocab: [[PLACEHOLDER, 0]], unk_id: 0 } : lean,
    };
    const tokenizer = (this.#tokenizer = new (library().Tokenizer)(built, {}));
    if (!isA(tokenizer.model, 'WordPiece', 'Unigram', 'BPE')) {
      throw new Error('its model is not WordPiece, Unigram or BPE');
    }
    const ids = tokenizer.model.tokens_to_ids;
    if (isUnigram) {
      ids.clear();
      fillUnigram(tokenizer.model, model.vocab as ScoredPieces, model.unk_id as number);
    } else if (isWordPiece) {
      // The library would take twice as long, and leave a pair for each piece as garbage.
      const pieces = model.vocab as Record<string, number>;
      for (const piece in pieces) ids.set(piece, pieces[piece]);
      tokenizer.model.unk_token_id = ids.get(model.unk_token as string);
    }
    correct(tokenizer);

    for (const { content, id } of added) ids.set(content, id);
    const marked = tokenizer.post_processor?.([PLACEHOLDER]).tokens ?? [PLACEHOLDER];
    const marks = marked.map((piece) => ids.get(piece) ?? NaN);
    this.startMarks = marks.slice(0, marked.indexOf(PLACEHOLDER));
    this.endMarks = marks.slice(marked.indexOf(PLACEHOLDER) + 1);
    this.unknownToken = tokenizer.model.unk_token_id;
    this.losesWholeWords = isA(tokenizer.model, 'WordPiece');
    this.spaceToken = isUnigram ? ids.get(SPACE_PIECE) : undefined;
    for (const { content } of special) ids.delete(content);

    const checkRow = (id = NaN): void => {
      if (Number.isInteger(id) && id >= 0 && id < rows) return;
      if (!Number.isInteger(id)) throw new Error('it uses a token that its vocabulary lacks');
      throw new Error(`it has the token ${id}, but the token table has ${rows} rows`);
    };
    ids.forEach((id) => checkRow(id));
    [...this.startMarks, ...this.endMarks].forEach((id) => checkRow(id));
    if (this.unknownToken !== undefined || !isA(tokenizer.model, 'BPE')) {
      checkRow(this.unknownToken);
    }

    const first = stepsOf(tokenizer.pre_tokenizer).at(0);
    this.splitsAtSpaces =
      isA(first, ...SPLITTERS_AT_SPACES) &&
      first?.config?.use_regex !== false &&
      !ordinary.some(({ content }) => content.includes(' '));
    this.#keepsPlainWords =
      isWordPiece &&
      isA(tokenizer.normalizer, 'BertNormalizer') &&
      isA(tokenizer.pre_tokenizer, 'BertPreTokenizer') &&
      (model.max_input_chars_per_word ?? Infinity) >= PLAIN_LETTERS &&
      ordinary.length === 0;
  }

  /** A short cut for most words of English: the one token that `read` would give, if it is plain to see. */
  wholeWord(word: string): number | undefined {
    if (!this.#keepsPlainWords || !PLAIN_WORD.test(word)) return undefined;
    return this.#tokenizer.model.tokens_to_ids.get(word.trimStart());
  }

  /** Without the marks. */
  read(text: string): number[] {
    return this.#tokenizer.encode(text, NO_MARKS).ids;
  }
}
