import type { NativeReadout, Needs } from '../addon/runtime.js';

/** A score's readout, and its twins that return more, each made for the first call that asks. */
export class Readouts {
  readonly #made: (NativeReadout | undefined)[] = [];

  constructor(
    private readonly network: { readout(needs: Needs): NativeReadout },
    private readonly needs: Needs,
  ) {
    this.get(false, false);
  }

  get(logits: boolean, features: boolean): NativeReadout {
    return (this.#made[2 * +logits + +features] ??= this.network.readout({
      ...this.needs,
      ...(logits && { logits }),
      ...(features && { features }),
    }));
  }

  close(): void {
    for (const readout of this.#made) readout?.close();
  }
}
