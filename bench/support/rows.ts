// Rows of any number, length and count of intents, made from real ones.
import type { Dataset, Example } from '../../lib/index.js';
import { Random } from '../../lib/random.js';

/** In a fixed random order, and with no split. */
export function mixed(rows: Dataset): Example[] {
  return new Random(1).shuffled(rows).map(({ text, intent }) => ({ text, intent }));
}

export const textsOf = (rows: Dataset): string[] => rows.map(({ text }) => text);

export const inScope = (rows: Dataset): Example[] => rows.filter(({ intent }) => intent !== null);

/** `count` rows, spread evenly over the real ones, each with another's last word added. */
export function grown(rows: Dataset, count: number): Example[] {
  const random = new Random(1);
  const varied = Array.from({ length: count }, (_, at) => {
    const { text, intent } = rows[Math.floor(((at + 0.5) * rows.length) / count)];
    const word = rows[random.below(rows.length)].text.split(' ').at(-1) ?? '';
    return { text: `${text} ${word}`, intent };
  });
  return mixed(varied);
}

/** The texts, dealt out to `count` intents. Such a model is good for timing alone. */
export function dealt(rows: Dataset, count: number): Example[] {
  return rows.map(({ text }, row) => ({ text, intent: `intent ${row % count}` }));
}

/** Texts of `parts` requests each. */
export function joined(texts: readonly string[], parts: number): string[] {
  return Array.from({ length: Math.floor(texts.length / parts) }, (_, at) =>
    texts.slice(at * parts, (at + 1) * parts).join(' '),
  );
}
