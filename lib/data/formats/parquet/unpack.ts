import { createRequire } from 'node:module';
import { pathToFileURL } from 'node:url';
import { Worker } from 'node:worker_threads';

/** A sound file takes about a twentieth of this. */
const ALLOWANCE = { seconds: 2, secondsAMiB: 0.5, secondsAMillionValues: 5 };
const TICK_MILLISECONDS = 100;

/** Sends back an array of values for each column. */
const PROGRAM = `(async () => {
  const { parentPort, workerData } = await import('node:worker_threads');
  const { file, columns, libraries } = workerData;
  const [{ parquetReadObjects }, { compressors }] = await Promise.all(libraries.map((url) => import(url)));
  const rows = await parquetReadObjects({ file, columns, compressors });
  parentPort.postMessage(columns.map((name) => rows.map((row) => row[name])));
})()`;

/** What to unpack, and its size as the file states it. */
export interface Selection {
  readonly columns: readonly string[];
  readonly bytes: number;
  readonly values: number;
}

/**
 * The values of each column. Parquet seldom has checksums, and the decoders can loop for ever on a
 * damaged page, so they run in a thread that can be stopped. It takes `file` with it.
 */
export async function unpackColumns(
  file: ArrayBuffer,
  { columns, bytes, values }: Selection,
  signal?: AbortSignal,
): Promise<unknown[][]> {
  const require = createRequire(import.meta.url);
  const libraries = ['hyparquet', 'hyparquet-compressors'].map(
    (name) => pathToFileURL(require.resolve(name)).href,
  );
  const worker = new Worker(PROGRAM, {
    eval: true,
    workerData: { file, columns, libraries },
    transferList: [file],
  });

  const { seconds, secondsAMiB, secondsAMillionValues } = ALLOWANCE;
  let left =
    1000 * (seconds + (secondsAMiB * bytes) / 2 ** 20 + (secondsAMillionValues * values) / 1e6);
  let usage = process.cpuUsage();
  let timer: NodeJS.Timeout | undefined;
  try {
    return await new Promise((resolve, reject) => {
      worker.on('message', resolve).on('error', reject);
      timer = setInterval(() => {
        // Only time spent working counts, so a busy machine refuses no sound file.
        left -= Math.min(TICK_MILLISECONDS, process.cpuUsage(usage).user / 1000);
        usage = process.cpuUsage();
        if (left < 0 || signal?.aborted) reject(new Error('a page is damaged'));
      }, TICK_MILLISECONDS);
    });
  } finally {
    clearInterval(timer);
    await worker.terminate();
  }
}
