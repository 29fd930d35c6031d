import type { TransformerShape } from '../addon/network.js';
import { quote } from '../text/quote.js';
import { type EncoderFiles, type Json, readJson, unsupported } from './files.js';

type Pooling = TransformerShape['pooling'];

const MODULES_FILE = 'modules.json';
/** Normalize only scales the features, which are taken before it. */
const KNOWN_MODULES = ['Transformer', 'Pooling', 'Normalize'];
const FLAG_PREFIX = 'pooling_mode_';
const POOLINGS = new Map<unknown, Pooling>([
  ['mean', 'mean'],
  ['mean_tokens', 'mean'],
  ['cls', 'first'],
  ['cls_token', 'first'],
]);

/** The pooling that a sentence-transformers model names. Other models get the mean. */
export async function readPooling(files: EncoderFiles): Promise<Pooling> {
  if ((await files.locate(MODULES_FILE)) === undefined) return 'mean';
  let pooling: Pooling = 'mean';
  for (const module of Object.values(await readJson(files, MODULES_FILE))) {
    const { type, path } = { ...(module as Json) };
    const kind = String(type).replace(/^sentence_transformers\.(\w+\.)*/, '');
    if (!KNOWN_MODULES.includes(kind)) {
      throw unsupported(files.source, `its module ${quote(kind)} is not supported`);
    }
    if (kind !== 'Pooling') continue;
    if (typeof path !== 'string' || !/^\w[\w.-]*$/.test(path)) {
      throw unsupported(files.source, `its ${MODULES_FILE} names no folder for the pooling`);
    }
    const modes = modesOf(await readJson(files, `${path}/config.json`)).join(' and ');
    const named = POOLINGS.get(modes);
    if (named === undefined) {
      throw unsupported(files.source, `its pooling is ${quote(modes)}, and must be mean or cls`);
    }
    pooling = named;
  }
  return pooling;
}

/** A config either names its modes or has a flag for each. */
function modesOf(config: Json): unknown[] {
  if (config.pooling_mode) return [config.pooling_mode].flat();
  return Object.keys(config)
    .filter((key) => key.startsWith(FLAG_PREFIX) && config[key])
    .map((key) => key.slice(FLAG_PREFIX.length));
}
