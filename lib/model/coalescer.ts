interface Waiting<Input, Output> {
  readonly input: Input;
  readonly resolve: (output: Output) => void;
  readonly reject: (error: unknown) => void;
}

/** Enough to run at full speed. A burst is cut up, so that one batch computes while another is answered. */
const MOST_A_BATCH = 128;

/**
 * Gathers single calls into batches, with no timer: a call goes at once if there is a free lane,
 * and otherwise with the others that arrive while it waits.
 */
export class Coalescer<Input, Output> {
  readonly #batches: Waiting<Input, Output>[][] = [];

  constructor(
    private readonly runBatch: (inputs: Input[]) => Promise<Output[]>,
    private freeLanes: number,
  ) {}

  run(input: Input): Promise<Output> {
    return new Promise((resolve, reject) => {
      const call = { input, resolve, reject };
      const last = this.#batches.at(-1);
      if (last && last.length < MOST_A_BATCH) last.push(call);
      else this.#batches.push([call]);
      if (this.freeLanes > 0) void this.#drain();
    });
  }

  async #drain(): Promise<void> {
    this.freeLanes--;
    for (let batch = this.#batches.shift(); batch; batch = this.#batches.shift()) {
      try {
        const outputs = await this.runBatch(batch.map(({ input }) => input));
        batch.forEach(({ resolve }, at) => resolve(outputs[at]));
      } catch (error) {
        for (const { reject } of batch) reject(error);
      }
    }
    this.freeLanes++;
  }
}
