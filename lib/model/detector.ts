import { runtime } from '../addon/runtime.js';
import { OutscopeError } from '../errors.js';
import { checkOptions, parts, wholeNumbers } from '../option-ranges.js';
import { takeTurns } from '../pace.js';
import { scores } from '../scores/index.js';
import type { Score } from '../scores/score.js';
import { quote } from '../text/quote.js';
import { defaultThreads, THREAD_COUNTS } from '../threads.js';
import { Coalescer } from './coalescer.js';
import { type Allowed as Asked, Decider } from './decide.js';
import { explain, type Explanation } from './explain.js';
import { damaged, toBytes, unknownPart } from './format.js';
import { describe, type DetectorDescription, infoOf, type ModelInfo } from './info.js';
import type { FittedScore, Model } from './model.js';
import type { Prediction, PredictOptions } from './prediction.js';
import { type ModelSource, readModel } from './read.js';
import { Readouts } from './readouts.js';
import { type Outputs, ServedNetwork } from './served-network.js';
import { PartWeigher } from './weigh-parts.js';

export interface DetectorOptions {
  /** For `predict`, `predictBatch` and `encode`. Default: the processors, up to eight. */
  readonly threads?: number;
  /** The score that the model was made with, if that was your own. */
  readonly score?: Score;
  /** The most asynchronous calls in flight; more fail at once as `OVERLOADED`. Default 250,000. */
  readonly maxPending?: number;
}

/** Above any burst that is meant, and a few hundred megabytes of waiting calls. */
const DEFAULT_MAX_PENDING = 250_000;

/** @internal A model with the code that serves it. */
export interface Served {
  readonly model: Model;
  readonly id: string;
  readonly scorer: Score['scorer'];
  readonly threads: number;
  readonly maxPending?: number;
  /** The model's, if it is open already. The detector takes it over. */
  readonly network?: ServedNetwork;
}

interface Resources extends Served {
  readonly network: ServedNetwork;
  readonly readouts: Readouts;
  readonly decider: Decider;
}

type Allowed = Asked | undefined;
type Decide = (allowed: Allowed) => Prediction;

/** A trained model, ready to tell intents apart and to reject what is none of them. */
export class Detector implements Disposable {
  /** For logs: the start of the checksum of the model's file. Any change to the model changes it. */
  readonly id: string;
  readonly intents: readonly string[];
  readonly description: DetectorDescription;
  /** By intent. A text is rejected when its score is above its likeliest intent's threshold. */
  readonly thresholds: ReadonlyMap<string, number>;

  #resources: Resources | undefined;
  #disposed = false;
  #callsInFlight = 0;
  /** Each caller makes its own decision, so that a score which throws fails no other call. */
  readonly #singles: Coalescer<{ text: string; allowed: Allowed }, Decide>;

  /** Opens a model file, or its bytes. */
  static async load(source: ModelSource, options: DetectorOptions = {}): Promise<Detector> {
    checkOptions('Detector.load', options, {
      threads: THREAD_COUNTS,
      score: parts('scorer'),
      maxPending: wholeNumbers(1, Number.MAX_SAFE_INTEGER),
    });
    const { threads = defaultThreads(), maxPending } = options;
    const { model, id, name } = await readModel(source);
    const scorer = scorerFor(model.score, name, options.score);
    // An addon that cannot be loaded is no fault of the model's.
    runtime();
    await takeTurns();
    try {
      return new Detector({ model, id, scorer, threads, maxPending });
    } catch (cause) {
      throw damaged(name, cause);
    }
  }

  /** @internal */
  constructor(served: Served) {
    if (!(Object(served) as Partial<Served>).model) {
      throw new OutscopeError('INVALID_ARGUMENT', 'open a model with `await Detector.load(path)`');
    }
    const { classifier, score, thresholds, calibration } = served.model;
    this.id = served.id;
    this.intents = Object.freeze([...classifier.intents]);
    this.description = describe(served.model);
    this.thresholds = new Map(this.intents.map((intent, at) => [intent, thresholds[at]]));

    const network = served.network ?? new ServedNetwork(classifier, served.threads);
    const scorer = served.scorer(score.state, network.shape);
    const weigher = new PartWeigher(network, scorer, calibration.scale);
    const decider = new Decider(served.model, weigher);
    this.#resources = {
      ...served,
      network,
      readouts: new Readouts(network, scorer.needs),
      decider,
    };
    this.#singles = new Coalescer(
      (calls) =>
        this.#readAll(
          calls.map(({ text }) => text),
          calls.some(({ allowed }) => allowed),
          (decide) => decide,
        ),
      // One more, so that a thread has work while a batch is being answered.
      served.threads + 1,
    );
  }

  /** @internal */
  get served(): Served {
    return this.#open();
  }

  /** @internal Keeps the network open until `use` settles. */
  withNetwork<Result>(use: (network: ServedNetwork) => Promise<Result>): Promise<Result> {
    return this.#inFlight(({ network }) => use(network));
  }

  /** Off the event loop. Concurrent calls are run together as batches. */
  predict(text: string, options?: PredictOptions): Promise<Prediction> {
    return this.#inFlight(async ({ decider }) => {
      const allowed = decider.allowedBy(options);
      const decide = await this.#singles.run({ text: checkText(text), allowed });
      return decide(allowed);
    });
  }

  /** On the calling thread: the lowest latency. */
  predictSync(text: string, options?: PredictOptions): Prediction {
    const { network, readouts, decider } = this.#open();
    const allowed = decider.allowedBy(options);
    const read = network.readSync(checkText(text), (hasParts) =>
      readouts.get(allowed !== undefined, hasParts),
    );
    return decider.decide(text, read, 0, allowed);
  }

  /** Off the event loop, on all the threads. Each result is what `predict` gives. */
  predictBatch(texts: readonly string[], options?: PredictOptions): Promise<Prediction[]> {
    return this.#inFlight(({ decider }) => {
      const allowed = decider.allowedBy(options);
      return this.#readAll(checkTexts(texts), allowed !== undefined, (decide) => decide(allowed));
    });
  }

  /** What `predict` gives, with the nearest examples for and against, and the words that mattered. */
  explain(text: string, options?: PredictOptions): Promise<Explanation> {
    return this.#inFlight(async ({ model, network, decider }) => {
      const allowed = decider.allowedBy(options);
      const decide = await this.#singles.run({ text: checkText(text), allowed });
      return explain(decide(allowed), model.classifier, network);
    });
  }

  /** What the model was trained on and taught, its parts, and what decided its thresholds. */
  info(): ModelInfo {
    return infoOf(this.#open().model, this.id);
  }

  /** The network's features and logits for each text, row by row. */
  encode(texts: readonly string[]): Promise<Outputs> {
    return this.#inFlight(({ network }) => network.outputs(checkTexts(texts)));
  }

  /** Writes the model file. A failure leaves any earlier file at `path` whole. */
  async save(path: string): Promise<void> {
    const bytes = await toBytes(this.#open().model);
    const { saveBytes } = await import('./save.js');
    await saveBytes(path, bytes);
  }

  /** Frees the model's memory and threads. Calls in flight finish first; later ones fail. */
  dispose(): void {
    this.#disposed = true;
    if (this.#callsInFlight > 0) return;
    this.#resources?.network.close();
    this.#resources?.readouts.close();
    this.#resources = undefined;
  }

  /** The same as `dispose`, for a `using` declaration. */
  [Symbol.dispose](): void {
    this.dispose();
  }

  #open(): Resources {
    if (this.#disposed) throw new OutscopeError('DISPOSED', 'the detector has been disposed');
    return this.#resources as Resources;
  }

  async #inFlight<Result>(call: (resources: Resources) => Promise<Result>): Promise<Result> {
    const resources = this.#open();
    const { maxPending = DEFAULT_MAX_PENDING } = resources;
    if (this.#callsInFlight >= maxPending) {
      const message = `the detector has ${maxPending} calls in flight, which is its maxPending`;
      throw new OutscopeError('OVERLOADED', message);
    }
    this.#callsInFlight++;
    try {
      return await call(resources);
    } finally {
      this.#callsInFlight--;
      if (this.#disposed) this.dispose();
    }
  }

  /** Only for calls in flight, which keep the resources alive. */
  async #readAll<Result>(
    texts: readonly string[],
    withLogits: boolean,
    take: (decide: Decide) => Result,
  ): Promise<Result[]> {
    const { network, readouts, decider } = this.#resources as Resources;
    const results: Result[] = [];
    await network.readParts(
      texts,
      (hasParts) => readouts.get(withLogits, hasParts),
      (chunk, first) => {
        for (let row = 0; row < chunk.messages.length; row++) {
          results.push(take((allowed) => decider.decide(texts[first + row], chunk, row, allowed)));
        }
      },
    );
    return results;
  }
}

function scorerFor(fitted: FittedScore, source: string, given?: Score): Score['scorer'] {
  const name = quote(fitted.name);
  if (given && given.name !== fitted.name) {
    throw new OutscopeError(
      'INVALID_ARGUMENT',
      `${source} uses the score ${name}, not ${quote(given.name)}`,
    );
  }
  if (fitted.custom) {
    if (given) return given.scorer;
    throw new OutscopeError(
      'INVALID_MODEL',
      `${source} uses a score of your own, ${name}; pass it to Detector.load as \`score\``,
    );
  }
  if (Object.hasOwn(scores, fitted.name))
    return scores[fitted.name as keyof typeof scores]().scorer;
  throw unknownPart(source, 'score', fitted.name);
}

function checkText(text: unknown): string {
  if (typeof text === 'string') return text;
  const kind = text === null ? 'null' : typeof text;
  const found = Array.isArray(text) ? 'an array; predictBatch takes one of those' : kind;
  throw new OutscopeError('INVALID_ARGUMENT', `a text must be a string, not ${found}`);
}

/** A copy, since the caller may change the array while it is being read. */
function checkTexts(texts: unknown): string[] {
  if (Array.isArray(texts)) return Array.from(texts, checkText);
  throw new OutscopeError('INVALID_ARGUMENT', 'texts must be an array of strings');
}
