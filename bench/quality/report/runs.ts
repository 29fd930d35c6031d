import { readResult } from '../../support/results.js';
import type { Samples } from '../../support/statistics.js';
import type { Job } from '../jobs.js';
import type { PeerResult, Result } from '../result.js';
import { isPeer, type PeerName, type SystemName } from '../systems.js';
import type { TaskName } from '../tasks.js';
import { bestShare, type Share, withDecisions } from './decisions.js';
import type { Figure } from './figures.js';

export interface Run extends Pick<Job, 'system' | 'task' | 'seed'> {
  /** Absent until the job has run. */
  readonly result?: Result;
}

/** Every planned run, with its decisions made. */
export class Runs {
  constructor(
    readonly all: readonly Run[],
    readonly shares: ReadonlyMap<PeerName, Share | undefined>,
  ) {}

  static async read(jobs: readonly Job[]): Promise<Runs> {
    const all: Run[] = [];
    const shares = new Map<PeerName, Share | undefined>();
    for (const system of new Set(jobs.map((job) => job.system))) {
      const own = jobs.filter((job) => job.system === system);
      const readAll = <Stored>(): Promise<(Stored | undefined)[]> =>
        Promise.all(own.map(({ resultFile }) => readResult<Stored>(resultFile)));
      let results: (Result | undefined)[];
      if (isPeer(system)) {
        const stored = await readAll<PeerResult>();
        const share = bestShare(stored.filter((result) => result !== undefined));
        shares.set(system, share);
        results = stored.map((result) => result && withDecisions(result, share));
      } else {
        results = await readAll<Result>();
      }
      all.push(...own.map(({ task, seed }, at) => ({ system, task, seed, result: results[at] })));
    }
    return new Runs(all, shares);
  }

  of(task: TaskName, system: SystemName): Run[] {
    return this.all.filter((run) => run.task === task && run.system === system);
  }

  sample(task: TaskName, system: SystemName, figure: Figure): Samples {
    return this.of(task, system).map(({ result }) => (result ? figure(result) : null));
  }
}
