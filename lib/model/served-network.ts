import type { Vote } from '../addon/neighbour-head.js';
import { featureSize, type TokenRows } from '../addon/network.js';
import {
  type NativeNeighbourHead,
  type NativeNetwork,
  type NativeReadout,
  type NativeWorkers,
  type Needs,
  type OutputShape,
  type Readings,
  runtime,
} from '../addon/runtime.js';
import { type CutMessage, type Cutter, cutterFor, uncut } from '../messages/cut.js';
import { SharedTurn } from '../pace.js';
import { candidateCount } from '../scores/score.js';
import { type Tokenised, type Tokenizer, toTokenRows } from '../text/tokenizer.js';
import { tokenizerFor } from '../text/tokenizers.js';
import { openHead } from './examples.js';
import type { Classifier } from './model.js';

/** What the network makes of some texts. */
export interface Outputs {
  /** [texts, dimensions] */
  readonly features: Float32Array;
  /** [texts, classes] */
  readonly logits: Float32Array;
}

/** Some messages as they were cut, and their parts as they were tokenised and as the runtime read them. */
export interface ReadMessages {
  readonly messages: readonly CutMessage[];
  /** By message, the row of its first part. */
  readonly firstRows: readonly number[];
  readonly tokenised: readonly Tokenised[];
  readonly readings: Readings;
}

type ReadoutChoice = (hasParts: boolean) => NativeReadout;
/** Is given each chunk of the texts in turn, with the index of its first. */
type Take = (chunk: ReadMessages, first: number) => void;

const FIRST_ROW = [0];

/** A crossing ends at either limit, so that the workers start soon, and answering it is quick. */
const CHUNK_TEXTS = 512;
const CHUNK_CHARACTERS = 65_536;

/** Where the texts are cut into chunks: 0, ..., texts.length. */
function chunkCuts(texts: readonly string[]): number[] {
  const cuts = [0];
  let [count, characters] = [0, 0];
  texts.forEach((text, at) => {
    count++;
    characters += text.length;
    if (count < CHUNK_TEXTS && characters < CHUNK_CHARACTERS && at + 1 < texts.length) return;
    cuts.push(at + 1);
    count = characters = 0;
  });
  return cuts;
}

/** Memory that the addon has seen before: a new array would cost a twentieth of the prediction. */
const reused = { tokens: new Int32Array(512), offsets: new Int32Array(2) };

/** It lasts until the next call. */
function oneRow(text: Tokenised): TokenRows {
  const { tokens } = text;
  if (tokens.length > reused.tokens.length) return toTokenRows([text]);
  reused.tokens.set(tokens);
  reused.offsets[1] = tokens.length;
  return { tokens: reused.tokens.subarray(0, tokens.length), offsets: reused.offsets };
}

export function outputShapeOf({ intents, shape }: Classifier): OutputShape {
  return { intents: intents.length, classes: shape.classes, dimensions: featureSize(shape) };
}

/** A classifier in the runtime addon: texts in, readings out. */
export class ServedNetwork {
  readonly shape: OutputShape;
  readonly #cutter: Cutter | undefined;
  readonly #tokenizer: Tokenizer;
  readonly #head: NativeNeighbourHead | undefined;
  readonly #network: NativeNetwork;
  readonly #workers: NativeWorkers;
  /** One for all calls, since several may be tokenising in one turn of the event loop. */
  readonly #turn = new SharedTurn();

  constructor(
    readonly classifier: Classifier,
    threads: number,
  ) {
    const { intents, tokenizer, shape, weights, head, cutting } = classifier;
    this.shape = outputShapeOf(classifier);
    this.#cutter = cutting && cutterFor(cutting);
    this.#tokenizer = tokenizerFor(tokenizer);
    this.#head = head && openHead(head, intents, this.shape);
    this.#network = new (runtime().Network)(shape, weights, this.#head);
    this.#workers = new (runtime().Workers)(threads);
  }

  readout(needs: Needs): NativeReadout {
    return new (runtime().Readout)(this.shape, candidateCount(this.shape), needs);
  }

  /** `readoutFor` is told whether a message has several parts. */
  readSync(text: string, readoutFor: ReadoutChoice): ReadMessages {
    const message = this.cut(text);
    const tokenised = message.parts.map((part) => this.#tokenizer.encode(part.text));
    const hasParts = tokenised.length > 1;
    const rows = hasParts ? toTokenRows(tokenised) : oneRow(tokenised[0]);
    const readings = this.#network.runSync(rows, readoutFor(hasParts));
    return { messages: [message], firstRows: FIRST_ROW, tokenised, readings };
  }

  cut(text: string): CutMessage {
    return this.#cutter?.cut(text) ?? uncut(text);
  }

  /** A row for each text: the whole of it, without its courtesies. */
  read(texts: readonly string[], readout: NativeReadout, take: Take): Promise<void> {
    const whole = (text: string): CutMessage => uncut(this.cut(text).parts[0].text);
    return this.#read(texts, whole, () => readout, take);
  }

  /** A row for each part of each text. */
  readParts(texts: readonly string[], readoutFor: ReadoutChoice, take: Take): Promise<void> {
    return this.#read(texts, (text) => this.cut(text), readoutFor, take);
  }

  async #read(
    texts: readonly string[],
    cut: (text: string) => CutMessage,
    readoutFor: ReadoutChoice,
    take: Take,
  ): Promise<void> {
    const cuts = chunkCuts(texts);
    const start = async (chunk: number): Promise<ReadMessages> => {
      const messages: CutMessage[] = [];
      const firstRows: number[] = [];
      const tokenised: Tokenised[] = [];
      const add = (text: string): void => {
        const message = cut(text);
        messages.push(message);
        firstRows.push(tokenised.length);
        for (const part of message.parts) tokenised.push(this.#tokenizer.encode(part.text));
      };
      for (const text of texts.slice(cuts[chunk], cuts[chunk + 1])) {
        while (this.#turn.isOver) await this.#turn.next();
        this.#turn.spend(() => add(text));
      }
      const readout = readoutFor(tokenised.length > messages.length);
      const readings = await this.#network.run(toTokenRows(tokenised), readout, this.#workers);
      return { messages, firstRows, tokenised, readings };
    };
    // The next chunk is under way while this one is taken, so the workers never wait.
    let next = start(0);
    for (let chunk = 0; chunk + 1 < cuts.length; chunk++) {
      const present = next;
      if (chunk + 2 < cuts.length) next = start(chunk + 1);
      // If this chunk fails, nobody awaits the next.
      next.catch(() => undefined);
      take(await present, cuts[chunk]);
    }
  }

  async outputs(texts: readonly string[], signal?: AbortSignal): Promise<Outputs> {
    const { dimensions, classes } = this.shape;
    const features = new Float32Array(texts.length * dimensions);
    const logits = new Float32Array(texts.length * classes);
    const readout = this.readout({ features: true, logits: true });
    await this.read(texts, readout, ({ readings }, first) => {
      signal?.throwIfAborted();
      features.set(readings.features, first * dimensions);
      logits.set(readings.logits, first * classes);
    });
    return { features, logits };
  }

  /** The nearest examples to one text's features; none under a trained head. */
  votes(features: Float32Array): Vote[] {
    return this.#head?.votes(features) ?? [];
  }

  /** Under a neighbour head: reads features, each row as if the example in `leftOut` were not there. */
  readWithout(
    features: Float32Array,
    leftOut: Int32Array,
    readout: NativeReadout,
  ): Promise<Readings> {
    return (this.#head as NativeNeighbourHead).read(features, leftOut, readout, this.#workers);
  }

  close(): void {
    this.#workers.close();
    this.#head?.close();
    this.#network.close();
  }
}
