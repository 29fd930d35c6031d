import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';

export const CLI = fileURLToPath(new URL('../../lib/cli/main.js', import.meta.url));

/** Runs Node, with its input and output in open files or else nowhere. */
export async function runNode(
  args: readonly string[],
  input?: number,
  output?: number,
): Promise<void> {
  const child = spawn(process.execPath, args, {
    stdio: [input ?? 'ignore', output ?? 'ignore', 'inherit'],
  });
  await once(child, 'close');
  if (child.exitCode !== 0) throw new Error(`node ${args.join(' ')} failed`);
}

/** Runs a script of probes/ in a process of its own, and gives the JSON that it prints. */
export async function probe<Result>(name: string, ...args: string[]): Promise<Result> {
  const script = fileURLToPath(new URL(`probes/${name}.js`, import.meta.url));
  // A process's peak memory starts at its parent's size, so a shell comes between.
  const command = ['-c', '"$@"; exit $?', 'sh', process.execPath, script, ...args];
  return JSON.parse((await promisify(execFile)('sh', command)).stdout) as Result;
}
