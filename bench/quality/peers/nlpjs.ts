import { Random } from '../../../lib/parts.js';
import { type Nlp, NONE, trainNlpjs } from '../../support/nlpjs.js';
import { labelOf, type Reading, type Seconds, stopwatch } from '../result.js';
import type { Learner, Lesson } from './learner.js';

/** What it makes of a text that shares no word with any intent. */
const NO_INTENT: Reading = { candidate: 0, confidence: 0, score: 1, unreadable: true };

export class NlpjsLearner implements Learner {
  #nlp!: Nlp;
  #intents: readonly string[] = [];

  async fit({ rows, intents }: Lesson): Promise<Seconds> {
    const elapsed = stopwatch();
    // It learns from the rows in the order given, and does worse if they are sorted by intent.
    this.#nlp = await trainNlpjs(new Random(0).shuffled(rows));
    this.#intents = intents;
    return elapsed();
  }

  async read(texts: readonly string[]): Promise<Reading[]> {
    const readings = [];
    for (const text of texts) readings.push(await this.#readOne(text));
    return readings;
  }

  bytes(): Promise<number> {
    return Promise.resolve(Buffer.byteLength(this.#nlp.export(true)));
  }

  async #readOne(text: string): Promise<Reading> {
    const { classifications } = await this.#nlp.classify('en', text);
    const best = classifications.find(({ intent, score }) => intent !== NONE && score > 0);
    if (!best) return NO_INTENT;
    const candidate = labelOf(best.intent, this.#intents);
    return { candidate, confidence: best.score, score: 1 - best.score };
  }
}
