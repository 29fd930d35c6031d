// A tokenizer's definition is a small program, and may come from anyone. These limits, far above
// any real one's needs, keep the time and memory of reading a text in proportion to its length.

type Fields = Readonly<Record<string, unknown>>;

const MAX_STEPS = 16;
/** How many times longer all the steps together may make a text. */
const MAX_GROWTH = 128;
/** Of a pattern, a piece or an affix; and of the words that WordPiece cuts, in cubic time. */
const MAX_LENGTH = 256;

const ATOM = String.raw`(?:[^\\^$|?*+()[\]{}]|\\[pP]\{[\w=]+\}|\\[dDsSwWnrtux\W]|\[(?:[^[\]\\]|\\.)+\])`;
const BRANCH = String.raw`${ATOM}+(?:\+|\{[1-9]\d?(?:,\d*)?\})?`;
/** Runs of single characters, of which only the last may repeat: no match ever backtracks far. */
const LINEAR_PATTERN = new RegExp(String.raw`^${BRANCH}(?:\|${BRANCH})*$`);

const lengthOf = (text: unknown): number => (typeof text === 'string' ? text.length : Infinity);
const listOf = (value: unknown): Fields[] => (Array.isArray(value) ? (value as Fields[]) : []);

/** The most that a step can lengthen a text, by its type. Any other type only drops or splits. */
const GROWTH = new Map<unknown, (step: Fields) => number>([
  // The first five are the worst cases in Unicode's tables.
  ['NFC', () => 3],
  ['NFD', () => 4],
  ['NFKC', () => 18],
  ['NFKD', () => 18],
  ['Lowercase', () => 2],
  ['BertNormalizer', () => 4],
  ['ByteLevel', () => 4],
  ['Precompiled', (step) => longestReplacement(step.precompiled_charsmap)],
  ['Prepend', (step) => 1 + lengthOf(step.prepend)],
  ['Metaspace', (step) => 1 + lengthOf(step.str_rep || (step.replacement ?? '▁'))],
  // To JavaScript, "$'" is the whole rest of the text.
  ['Replace', ({ content }) => (/\$./.test(String(content)) ? Infinity : lengthOf(content))],
  ['FixedLength', ({ length }) => (typeof length === 'number' && length >= 1 ? 1 : Infinity)],
  ['TemplateProcessing', (step) => listOf(step.single).filter((item) => item.Sequence).length],
]);

/** character-map.ts describes the table. With none, the library applies NFKC. */
function longestReplacement(table: unknown): number {
  if (typeof table !== 'string' || table === '') return 18;
  const bytes = Buffer.from(table, 'base64');
  const replacements = bytes.toString('utf8', 4 + bytes.readUInt32LE()).split('\0');
  return replacements.reduce((longest, { length }) => Math.max(longest, length), 1);
}

/** The steps of a sequence, nested ones included, or the one step. */
function flatten(step: unknown, key: string): Fields[] {
  if (!step) return [];
  const fields = step as Fields;
  if (fields.type !== 'Sequence') return [fields];
  return listOf(fields[key]).flatMap((inner) => flatten(inner, key));
}

function checkPattern({ Regex: regex, String: literal }: Fields): void {
  const length = lengthOf(regex === undefined ? literal : regex);
  const isLinear = (): boolean => typeof regex !== 'string' || LINEAR_PATTERN.test(regex);
  if (length > 0 && length <= MAX_LENGTH && isLinear()) return;
  throw new Error('it has a pattern that could take too long to match');
}

function checkLengths(model: Fields, addedTokens: readonly Fields[]): void {
  const isShort = (text: unknown): boolean => lengthOf(text ?? '') <= MAX_LENGTH;
  const areShort =
    [model.continuing_subword_prefix, model.continuing_subword_suffix].every(isShort) &&
    isShort(model.end_of_word_suffix) &&
    Number(model.max_input_chars_per_word ?? 0) <= MAX_LENGTH &&
    listOf(model.vocab).every((scoredPiece) => isShort(scoredPiece[0])) &&
    addedTokens.every(({ content }) => isShort(content));
  if (!areShort) throw new Error(`it has a piece or word of over ${MAX_LENGTH} characters`);
}

/** Throws if the content of a tokenizer.json could make a text slow to read. */
export function checkCost(definition: Fields): void {
  const steps = [
    ...flatten(definition.normalizer, 'normalizers'),
    ...flatten(definition.pre_tokenizer, 'pretokenizers'),
    ...flatten(definition.post_processor, 'processors'),
  ];
  if (steps.length > MAX_STEPS) throw new Error(`it has over ${MAX_STEPS} steps`);

  let growth = 1;
  for (const step of steps) {
    if (step.type === 'Replace' || step.type === 'Split') checkPattern({ ...(step.pattern ?? {}) });
    growth *= Math.max(1, GROWTH.get(step.type)?.(step) ?? 1);
  }
  if (growth > MAX_GROWTH) throw new Error(`it could make a text over ${MAX_GROWTH} times as long`);
  checkLengths({ ...(definition.model ?? {}) }, listOf(definition.added_tokens));
}
