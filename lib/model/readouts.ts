import type { NativeReadout, Needs } from '../addon/runtime.js';
import type { ServedNetwork } from './served-network.js';

/** A score's readout, and its twin that returns the logits too, made for the first call that asks. */
export class Readouts {
  readonly #plain: NativeReadout;
  #withLogits: NativeReadout | undefined;

  constructor(
    private readonly network: ServedNetwork,
    private readonly needs: Needs,
  ) {
    this.#plain = network.readout(needs);
  }

  get(withLogits: boolean): NativeReadout {
    if (!withLogits) return this.#plain;
    return (this.#withLogits ??= this.network.readout({ ...this.needs, logits: true }));
  }

  close(): void {
    this.#plain.close();
    this.#withLogits?.close();
  }
}
