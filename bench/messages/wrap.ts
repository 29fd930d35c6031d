// Real requests, wrapped as people would send them.
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';

import { packageRoot } from '../../lib/addon/package-root.js';
import { Random } from '../../lib/parts.js';

/** Model-written, by a model that had not seen the product's own phrases. */
export type Wrappings = Readonly<
  Record<'openings' | 'closings' | 'emails' | 'chatter' | 'negations' | 'joins', readonly string[]>
>;

export async function readWrappings(split: 'dev' | 'test'): Promise<Wrappings> {
  const file = join(packageRoot, 'bench', 'messages', `phrases-${split}.json`);
  return JSON.parse(await readFile(file, 'utf8')) as Wrappings;
}

const SEPARATORS = [', ', ' ', '. '];
const CHATTER_WORDS = 300;
/** Before a verb phrase. */
const LEAD_IN =
  /^(?:please |(?:can|could|would|will) you (?:please )?|i (?:want|need|would like) (?:you )?to |i'd like (?:you )?to |(?:how (?:do|can)|can) i )/i;
const IMPERATIVE =
  /^(?:add|book|call|cancel|change|check|delete|find|freeze|give|make|order|pay|play|put|refund|remove|reset|return|schedule|send|set|show|start|tell|text|track|transfer|turn|update) /i;
export const NEGATIVE_WORD = /\b(?:not|no|never|cannot|cant|dont|didnt)\b|n['’]t\b/i;

const unpunctuated = (text: string): string => text.replace(/[\s.?!]+$/, '');
const asSentence = (text: string): string =>
  text[0].toUpperCase() + text.slice(1) + (unpunctuated(text) === text ? '.' : '');
const filled = (template: string, values: Readonly<Record<string, string>>): string =>
  template.replace(/\{(\w+)\}/g, (_, name: string) => values[name]);

/** What a request asks to be done, if it is plainly an order and is not itself negative. */
export function actionOf(text: string): string | undefined {
  if (NEGATIVE_WORD.test(text) || /[.?!,] /.test(text)) return undefined;
  if (!LEAD_IN.test(text) && !IMPERATIVE.test(text)) return undefined;
  const action = unpunctuated(text.replace(LEAD_IN, ''));
  return action[0].toLowerCase() + action.slice(1);
}

export class Wrapper {
  readonly #random = new Random(1);

  constructor(private readonly phrases: Wrappings) {}

  opened(text: string): string {
    return this.#pick(this.phrases.openings) + this.#pick(SEPARATORS) + text;
  }

  closed(text: string): string {
    return unpunctuated(text) + this.#pick(SEPARATORS) + this.#pick(this.phrases.closings);
  }

  inEmail(text: string): string {
    return filled(this.#pick(this.phrases.emails), { request: asSentence(text) });
  }

  /** Each template, with nothing in the request's place. */
  emptyEmails(): string[] {
    return this.phrases.emails.map((email) => filled(email, { request: '' }));
  }

  chatter(): string {
    let text = '';
    for (const sentence of this.#random.shuffled(this.phrases.chatter)) {
      if (text.split(' ').length <= CHATTER_WORDS) text += `${asSentence(sentence)} `;
    }
    return text;
  }

  afterChatter(text: string): string {
    return this.chatter() + asSentence(text);
  }

  negated(action: string): string {
    return filled(this.#pick(this.phrases.negations), { action });
  }

  joined(first: string, second: string): string {
    return filled(this.#pick(this.phrases.joins), { first: unpunctuated(first), second });
  }

  #pick(items: readonly string[]): string {
    return items[this.#random.below(items.length)];
  }
}
