import { readdir, readFile, rename } from 'node:fs/promises';
import { dirname, join, resolve } from 'node:path';

import { OutscopeError } from '../../errors.js';
import { exists, prune, type SetupJob } from './cache.js';
import { run } from './run.js';
import { isAtLeast, pipVersion, python } from './tools.js';

export const TORCH_VERSION = '2.14.1';

/** A CUDA wheel's CPU library links against these two, and against no other part of CUDA. */
const CUDA_RUNTIME_WHEELS = ['nvidia-cuda-runtime==13.0.96', 'nvidia-cuda-cupti==13.0.85'];

/** The folder that holds, or will hold, LibTorch's include/ and lib/. */
export async function locateLibTorch(cache: string): Promise<string> {
  const named = process.env.LIBTORCH;
  if (!named) {
    // The wheel's layout stays, since its libraries find one another by relative path.
    return join(cache, `libtorch-${TORCH_VERSION}-${process.platform}-${process.arch}`, 'torch');
  }
  for (const part of ['include/ATen', 'lib']) {
    if (!(await exists(join(named, part)))) {
      throw new OutscopeError('SETUP_FAILED', `LIBTORCH names ${named}, which holds no ${part}`);
    }
  }
  return resolve(named);
}

/** Puts the pinned wheel's headers and CPU libraries at `destination`, whole or not at all. */
export async function fetchLibTorch(destination: string, job: SetupJob): Promise<void> {
  const wheels = join(job.staging, 'wheels');
  job.onProgress?.(`Fetching LibTorch ${TORCH_VERSION} with pip (once; up to 600 MB)`);
  await pipInstall([`torch==${TORCH_VERSION}`], wheels, job);
  if (await linksCuda(wheels)) {
    job.onProgress?.('Fetching the two CUDA libraries that it links against');
    await pipInstall(CUDA_RUNTIME_WHEELS, wheels, job);
    await prune(join(wheels, 'nvidia/cu13/lib'), (name) => !/^lib(cudart|cupti)\.so/.test(name));
  }
  await prune(wheels, (name) => !/^(torch|torch\.libs|nvidia|.*\.dist-info)$/.test(name));
  await prune(join(wheels, 'torch'), (name) => name !== 'include' && name !== 'lib');
  await prune(join(wheels, 'torch/lib'), (name) => /cuda|nvrtc|nvshmem|python/.test(name));
  await rename(wheels, dirname(destination));
}

async function linksCuda(wheels: string): Promise<boolean> {
  // The requirement is marked as for Linux only, and other systems' wheels may list it too.
  if (process.platform !== 'linux') return false;
  const [info] = (await readdir(wheels)).filter((name) => /^torch-.*\.dist-info$/.test(name));
  const metadata = await readFile(join(wheels, info, 'METADATA'), 'utf8');
  return /^Requires-Dist: cuda-toolkit\b/m.test(metadata);
}

/** Names no index, so that the user's own pip settings decide where wheels come from. */
async function pipInstall(requirements: string[], target: string, job: SetupJob): Promise<void> {
  const countsBytes = isAtLeast(await pipVersion(), [24, 1]);
  await run(
    {
      purpose: `fetch ${requirements.join(' and ')} with pip`,
      command: python(),
      args: [
        ...['-u', '-m', 'pip', 'install', '--no-deps', '--only-binary=:all:', '--no-compile'],
        ...['--no-input', '--no-user', `--progress-bar=${countsBytes ? 'raw' : 'off'}`],
        ...['--target', target, ...requirements],
      ],
      progressOf: pipProgress(),
    },
    job,
  );
}

/** Reports each tenth of a download, and then its unpacking. */
function pipProgress(): (line: string) => string | undefined {
  let reported = 0;
  return (line) => {
    if (line.startsWith('Installing collected packages')) return 'Unpacking';
    const [done, total] = /^Progress (\d+) of ([1-9]\d*)$/.exec(line)?.slice(1).map(Number) ?? [
      0, 1,
    ];
    const tenths = Math.floor((10 * done) / total);
    if (tenths <= reported) return undefined;
    reported = tenths;
    return `Downloaded ${10 * tenths}% of ${Math.ceil(total / 1e6)} MB`;
  };
}
