// The parts of @huggingface/tokenizers in use. Its own declarations do not resolve under NodeNext.
import { requireInPackage } from '../../addon/package-root.js';

/** A normaliser or a pre-tokenizer. */
export interface Step {
  readonly config?: Readonly<Record<string, unknown>>;
  readonly normalizers?: readonly (Step | null)[];
  readonly tokenizers?: readonly (Step | null)[];
  pattern?: RegExp;
  normalize(text: string): string;
  pre_tokenize_text(text: string, options: unknown): string[];
}

export interface PieceModel {
  readonly tokens_to_ids: Map<string, number>;
  unk_token_id?: number;
  /** These three are a Unigram model's. */
  scores: number[];
  unk_score: number;
  trie: { common_prefix_search(characters: string[], start: number): Iterable<string> };
}

export interface LibraryTokenizer {
  readonly normalizer: Step | null;
  readonly pre_tokenizer: Step | null;
  readonly model: PieceModel;
  readonly post_processor: ((pieces: string[]) => { tokens: string[] }) | null;
  encode(text: string, options: { add_special_tokens: boolean }): { ids: number[] };
}

type Library = Record<string, abstract new () => unknown> & {
  readonly Tokenizer: new (definition: object, config: object) => LibraryTokenizer;
};

let loaded: Library | undefined;

/** Loaded at first use, so that a model that reads whole words never pays for it. */
export function library(): Library {
  return (loaded ??= requireInPackage('@huggingface/tokenizers') as Library);
}

export const isA = (part: unknown, ...classes: string[]): boolean =>
  classes.some((name) => part instanceof library()[name]);

/** The steps of a sequence in order, or the one step. */
export function stepsOf(step: Step | null): Step[] {
  if (!step) return [];
  return (step.normalizers ?? step.tokenizers)?.flatMap(stepsOf) ?? [step];
}
