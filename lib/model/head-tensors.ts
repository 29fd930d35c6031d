// A neighbour head in a model file; docs/model-file.md describes the layout.
import type { NeighbourSettings } from '../addon/neighbour-head.js';
import { check, isText } from './checks.js';
import type { NeighbourHead, StoredExample } from './examples.js';
import type { Tensor } from './safetensors.js';

/** What is not a tensor. */
export interface HeadDescription extends NeighbourSettings {
  /** What the examples' labels number: forgotten intents too, and `null` for out of scope. */
  readonly labels: readonly (string | null)[];
}

const COLUMNS = 7;

export function headToTensors({ settings, examples, features }: NeighbourHead): {
  description: HeadDescription;
  tensors: [string, Tensor][];
} {
  const labels = [...new Set(examples.map(({ intent }) => intent))];
  const numbers = new Map(labels.map((label, at) => [label, at]));
  const table = new Int32Array(examples.length * COLUMNS);
  const digests = new BigUint64Array(examples.length);
  examples.forEach((example, at) => {
    const { intent, lesson, row, removedBy, setsThreshold, isNewText, isNegative, digest } =
      example;
    const label = numbers.get(intent) as number;
    table.set(
      [label, lesson, row, removedBy, +setsThreshold, +isNewText, +isNegative],
      at * COLUMNS,
    );
    digests[at] = digest;
  });
  const { length } = examples;
  const tensors: [string, Tensor][] = [
    ['examples.features', { shape: [length, features.length / length], values: features }],
    ['examples.table', { shape: [length, COLUMNS], values: table }],
    ['examples.digests', { shape: [length, 8], values: new Uint8Array(digests.buffer) }],
  ];
  if (examples[0].text !== undefined) {
    const values = new TextEncoder().encode(JSON.stringify(examples.map(({ text }) => text)));
    tensors.push(['examples.texts', { shape: [values.length], values }]);
  }
  return { description: { ...settings, labels }, tensors };
}

function textsIn(tensor: Tensor | undefined, count: number): string[] | undefined {
  if (!tensor) return undefined;
  const texts = JSON.parse(new TextDecoder().decode(tensor.values)) as string[];
  check(Array.isArray(texts) && texts.length === count && texts.every(isText), 'the list of texts');
  return texts;
}

/** The runtime checks the settings, and the features' width. */
export function headFromTensors(
  { labels, ...settings }: HeadDescription,
  tensors: ReadonlyMap<string, Tensor>,
  lessons: number,
): NeighbourHead {
  const [features, table, bytes] = ['features', 'table', 'digests'].map(
    (name) => tensors.get(`examples.${name}`)?.values,
  );
  const part = 'the list of examples';
  check(
    features instanceof Int8Array && table instanceof Int32Array && bytes instanceof Uint8Array,
    part,
  );
  const count = table.length / COLUMNS;
  check(count > 0 && bytes.length === 8 * count, part);
  // A copy is aligned.
  const digests = new BigUint64Array(new Uint8Array(bytes).buffer);
  const texts = textsIn(tensors.get('examples.texts'), count);
  const isLesson = (lesson: number): boolean => lesson >= 0 && lesson <= lessons;

  const examples = Array.from(digests, (digest, at): StoredExample => {
    const cell = (column: number): number => table[at * COLUMNS + column];
    const [intent, lesson, row, removedBy] = [labels[cell(0)], cell(1), cell(2), cell(3)];
    check((intent === null || isText(intent)) && isLesson(lesson) && isLesson(removedBy), part);
    const [setsThreshold, isNewText, isNegative] = [cell(4) !== 0, cell(5) !== 0, cell(6) !== 0];
    return {
      intent,
      digest,
      lesson,
      row,
      removedBy,
      setsThreshold,
      isNewText,
      isNegative,
      text: texts?.[at],
    };
  });
  return { settings, examples, features };
}
