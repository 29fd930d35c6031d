import { type ChildProcessByStdio, spawn } from 'node:child_process';
import { join, resolve } from 'node:path';
import { createInterface } from 'node:readline';
import type { Readable, Writable } from 'node:stream';

import { packageRoot } from '../../lib/addon/package-root.js';
import { ensureVenv } from '../../scripts/venv.js';

const PEERS_FOLDER = join(packageRoot, 'bench', 'peers');

/** The interpreter that OUTSCOPE_PEER_PYTHON names, or else that of the peers' pinned venv. */
export function peerPython(): string {
  return (
    process.env.OUTSCOPE_PEER_PYTHON ||
    join(ensureVenv('peers', join(PEERS_FOLDER, 'requirements.txt')), 'python')
  );
}

/**
 * A Python process that stays alive between calls, so that its repeats can alternate with ours
 * and neither side pays for starting up. Its script ends in `protocol.serve(...)`.
 */
export class Peer {
  readonly #script: string;
  readonly #child: ChildProcessByStdio<Writable, Readable, null>;
  readonly #replies: AsyncIterator<string>;
  readonly #ended: Promise<string>;

  /** `script` is a file in bench/peers/; `env` is added to this process's environment. */
  constructor(script: string, env: Readonly<Record<string, string>> = {}) {
    this.#script = script;
    this.#child = spawn(peerPython(), [resolve(PEERS_FOLDER, script)], {
      env: { ...process.env, PYTHONPATH: PEERS_FOLDER, ...env },
      stdio: ['pipe', 'pipe', 'inherit'],
    });
    this.#replies = createInterface({ input: this.#child.stdout })[Symbol.asyncIterator]();
    this.#ended = new Promise((settle) => {
      this.#child.on('error', (error) => settle(error.message));
      this.#child.on('close', (status, signal) => settle(signal ?? `exit status ${status ?? 0}`));
    });
    // A write to a peer that has died is reported by `call`, when no reply comes.
    this.#child.stdin.on('error', () => undefined);
  }

  /** Calls one of the script's functions with keyword arguments. Both ways, values are JSON. */
  async call<Result>(name: string, keywords: object = {}): Promise<Result> {
    this.#child.stdin.write(`${JSON.stringify({ name, arguments: keywords })}\n`);
    const reply = await this.#replies.next();
    if (reply.done) throw new Error(`${this.#script} ended in ${name} (${await this.#ended})`);
    return JSON.parse(reply.value) as Result;
  }

  async close(): Promise<void> {
    this.#child.stdin.end();
    await this.#ended;
  }
}
