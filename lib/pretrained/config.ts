import type { TransformerShape } from '../addon/network.js';
import { quote } from '../text/quote.js';
import { MAX_TOKENS } from '../text/tokenize.js';
import { type Architecture, ARCHITECTURES } from './architectures.js';
import { type EncoderFiles, readJson, unsupported } from './files.js';

export interface EncoderConfig {
  readonly architecture: Architecture;
  readonly shape: Omit<TransformerShape, 'pooling'>;
  /** The row of the checkpoint's position table that a text's first token reads. */
  readonly firstPosition: number;
  readonly dropout: number;
}

/** These two are the addons' limits, checked here before any weights are fetched. */
const BLOCK = 16;
const MAX_LAYERS = 64;
/** Two marks and a token. */
const MIN_POSITIONS = 3;

/** Reads config.json, and refuses whatever the addons would compute differently. */
export async function readConfig(files: EncoderFiles): Promise<EncoderConfig> {
  const config = await readJson(files, 'config.json');
  const refuse = (key: string, wanted: string): never => {
    const value = config[key] ?? undefined;
    const shown = typeof value === 'string' ? quote(value) : JSON.stringify(value ?? null);
    const found = value === undefined ? 'missing' : shown;
    throw unsupported(files.source, `its ${key} is ${found}, and must be ${wanted}`);
  };
  const oneOf = (key: string, ...allowed: unknown[]): void => {
    if (!allowed.includes(config[key] ?? allowed[0])) refuse(key, allowed.join(' or '));
  };
  const whole = (key: string, least = 1, fallback?: number): number => {
    const value = (config[key] ?? fallback) as number;
    if (Number.isSafeInteger(value) && value >= least) return value;
    return refuse(key, `a whole number of at least ${least}`);
  };
  const blocks = (key: string): number =>
    whole(key) % BLOCK === 0 ? whole(key) : refuse(key, `a multiple of ${BLOCK}`);
  const fraction = (key: string, fallback: number): number => {
    const value = config[key] ?? fallback;
    return typeof value === 'number' && value >= 0 && value < 1 ? value : refuse(key, 'in [0, 1)');
  };

  const architecture =
    ARCHITECTURES.get(config.model_type) ??
    refuse('model_type', `one of ${[...ARCHITECTURES.keys()].join(', ')}`);
  const { keys, skipsPadding, hasDistanceBias } = architecture;
  oneOf(keys.activation, 'gelu', 'gelu_python'); // Both are the form with erf.
  oneOf('position_embedding_type', 'absolute');
  oneOf('is_decoder', false);

  const [width, heads, layers] = [blocks(keys.width), whole(keys.heads), whole(keys.layers)];
  if (width % heads !== 0) refuse(keys.heads, `a divisor of ${width}`);
  if (layers > MAX_LAYERS) refuse(keys.layers, `at most ${MAX_LAYERS}`);
  const normEpsilon = fraction('layer_norm_eps', 1e-12) || refuse('layer_norm_eps', 'above 0');
  const firstPosition = skipsPadding ? whole('pad_token_id', 0, 1) + 1 : 0;
  const positions = whole('max_position_embeddings', firstPosition + MIN_POSITIONS) - firstPosition;
  const shape = {
    kind: 'transformer',
    vocabulary: whole('vocab_size'),
    positions: Math.min(positions, MAX_TOKENS),
    width,
    innerWidth: blocks(keys.innerWidth),
    heads,
    layers,
    normEpsilon,
    hasDistanceBias,
  } as const;
  return { architecture, shape, firstPosition, dropout: fraction(keys.dropout, 0.1) };
}
