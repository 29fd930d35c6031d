interface Waiting<Input, Output> {
  readonly input: Input;
  readonly resolve: (output: Output) => void;
  readonly reject: (error: unknown) => void;
}

/**
 * Gathers single calls into batches, with no timer: a call goes at once if there is a free lane,
 * and otherwise with all the others that arrive while it waits.
 */
export class Coalescer<Input, Output> {
  #waiting: Waiting<Input, Output>[] = [];

  constructor(
    private readonly runBatch: (inputs: Input[]) => Promise<Output[]>,
    private freeLanes: number,
  ) {}

  run(input: Input): Promise<Output> {
    return new Promise((resolve, reject) => {
      this.#waiting.push({ input, resolve, reject });
      if (this.freeLanes > 0) void this.#drain();
    });
  }

  async #drain(): Promise<void> {
    this.freeLanes--;
    while (this.#waiting.length > 0) {
      const batch = this.#waiting;
      this.#waiting = [];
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
