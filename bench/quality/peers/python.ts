import { join } from 'node:path';

import { Peer } from '../../support/peers.js';
import { labelOf } from '../result.js';
import type { PeerSystem } from '../systems.js';
import type { Learner } from './learner.js';

const ONE_THREAD = { OMP_NUM_THREADS: '1', MKL_NUM_THREADS: '1', TOKENIZERS_PARALLELISM: 'false' };

function learnerOf(peer: Peer, settings: PeerSystem['settings']): Learner {
  return {
    fit: ({ rows, intents, seed, isRefit }) =>
      peer.call('fit', {
        texts: rows.map(({ text }) => text),
        labels: rows.map(({ intent }) => labelOf(intent, intents)),
        seed,
        is_refit: isRefit,
        settings,
      }),
    read: (texts) => peer.call('read', { texts }),
    bytes: () => peer.call('size'),
  };
}

/** The peers' Python processes. They outlast a job, as their imports take longer than many jobs. */
export class PythonLearners {
  readonly #idle = new Set<{ readonly script: string; readonly peer: Peer }>();

  /** `cache` is a folder for what the peers keep between runs. */
  constructor(private readonly cache: string) {}

  async use<Value>(
    script: string,
    settings: PeerSystem['settings'],
    work: (learner: Learner) => Promise<Value>,
  ): Promise<Value> {
    const running = [...this.#idle].find((idle) => idle.script === script) ?? {
      script,
      peer: new Peer(join('classifiers', script), { ...ONE_THREAD, PEER_CACHE: this.cache }),
    };
    this.#idle.delete(running);
    try {
      const value = await work(learnerOf(running.peer, settings));
      this.#idle.add(running);
      return value;
    } catch (error) {
      await running.peer.close();
      throw error;
    }
  }

  async close(): Promise<void> {
    for (const { peer } of this.#idle) await peer.close();
  }
}
