import { isCudaSetUp, type SetupOptions } from '../../addon/setup/index.js';
import { type Device, trainerAddon } from '../../addon/trainer.js';
import { messageOf, OutscopeError } from '../../errors.js';
import { message, option } from '../../message.js';
import type { EncoderOptions } from './options.js';
import type { Watch } from '../watch.js';

/** The GPU's name, or why there is none to train on. */
export type GpuSearch = { readonly name: string } | { readonly reason: string };

const CPU_ONLY = 'training is set up for the CPU only; `outscope setup --cuda` adds CUDA';
const CPU_ONLY_COPY =
  'training is set up for the CPU only, since LIBTORCH names a copy without CUDA';

export async function findGpu(options?: SetupOptions): Promise<GpuSearch> {
  if (!(await isCudaSetUp())) return { reason: process.env.LIBTORCH ? CPU_ONLY_COPY : CPU_ONLY };
  const addon = await trainerAddon(options);
  try {
    return { name: await addon.gpuName() };
  } catch (error) {
    // LibTorch names the cause, and goes on with advice for Python and a stack trace.
    return { reason: messageOf(error).split(/\n|\. Please /)[0] };
  }
}

export function setupOptionsOf({ signal, report }: Watch): SetupOptions {
  return { signal, onProgress: (message) => report({ type: 'setup', message }) };
}

/** Settles where to train, and reports it. Only `auto` may fall back on the CPU. */
export async function chooseDevice(
  asked: EncoderOptions['device'] = 'auto',
  watch: Watch,
): Promise<Device> {
  watch.signal?.throwIfAborted();
  const gpu = asked === 'cpu' ? undefined : await findGpu(setupOptionsOf(watch));
  if (gpu && 'name' in gpu) {
    watch.report({ type: 'device', device: 'cuda', name: gpu.name });
    return 'cuda';
  }
  if (gpu && asked === 'cuda') {
    throw new OutscopeError('DEVICE_UNAVAILABLE', `cannot train on cuda: ${gpu.reason}`);
  }
  // Whoever has not set CUDA up expects no GPU.
  const reason = (await isCudaSetUp()) ? gpu?.reason : undefined;
  watch.report({ type: 'device', device: 'cpu', ...(reason && { reason }) });
  return 'cpu';
}

/** LibTorch's allocator and CUDA itself say the first; cuBLAS and cuDNN say the second. */
const OUT_OF_MEMORY = /CUDA (?:error: )?out of memory|_STATUS_\w*ALLOC(?:ATION)?_FAILED/;

/**
 * Runs `work`, and words a GPU's running out of memory. `batchSize` is absent where the work only
 * loads the corpus and the network, so that a smaller batch would not help.
 */
export async function withinDeviceMemory<Result>(
  work: () => Promise<Result>,
  batchSize = 1,
): Promise<Result> {
  try {
    return await work();
  } catch (error) {
    const cause = error instanceof OutscopeError ? error.cause : error;
    if (!OUT_OF_MEMORY.test(messageOf(cause))) throw error;
    const advice =
      batchSize > 1
        ? message` at a batch size of ${batchSize}; set ${option('batchSize')} to ${Math.floor(batchSize / 2)} or less`
        : message`; free some of it, use fewer rows or a smaller encoder, or set ${option('device')} to cpu`;
    throw new OutscopeError('OUT_OF_DEVICE_MEMORY', message`the GPU ran out of memory${advice}`, {
      cause,
    });
  }
}
