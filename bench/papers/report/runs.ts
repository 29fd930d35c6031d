import { readResult } from '../../support/results.js';
import type { Samples } from '../../support/statistics.js';
import type { Job } from '../jobs.js';
import type { Result } from '../result.js';
import type { Variant } from '../variants.js';

/** A figure that one result gives, or `null` if it gives none. */
export type Figure = (result: Result) => number | null;

/** The results by variant name: one for each planned seed, `undefined` until its job has run. */
export class Runs {
  constructor(readonly planned: ReadonlyMap<string, readonly (Result | undefined)[]>) {}

  static async read(jobs: readonly Job[]): Promise<Runs> {
    const planned = new Map<string, (Result | undefined)[]>();
    for (const { variant, resultFile } of jobs) {
      const result = await readResult<Result>(resultFile);
      planned.set(variant, [...(planned.get(variant) ?? []), result]);
    }
    return new Runs(planned);
  }

  of({ name }: Variant): readonly (Result | undefined)[] {
    const results = this.planned.get(name);
    if (!results) throw new Error(`${name} is not among the planned models`);
    return results;
  }

  stored(variant: Variant): Result[] {
    return this.of(variant).filter((result) => result !== undefined);
  }

  sample(variant: Variant, figure: Figure): Samples {
    return this.of(variant).map((result) => (result ? figure(result) : null));
  }
}
