import { existsSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';

import { messageOf } from '../../lib/errors.js';
import { sha256Of } from '../support/digest.js';
import { write } from '../support/results.js';

export interface PinnedFile {
  /** Within the data folder. */
  readonly path: string;
  readonly url: string;
  readonly sha256: string;
}

const GITHUB = 'https://raw.githubusercontent.com';
const TIMEOUT_MS = 300_000;

function pinned(folder: string, base: string, digests: Record<string, string>): PinnedFile[] {
  return Object.entries(digests).map(([name, sha256]) => ({
    path: `${folder}/${name}`,
    url: `${GITHUB}/${base}/${name}`,
    sha256,
  }));
}

export const PINNED_FILES: readonly PinnedFile[] = [
  ...pinned('clinc150', 'clinc/oos-eval/828f8093932c8fe6ca7936c3d2e52903b1c523de/data', {
    'data_full.json': '36923c3705a59e08fe9c3883d8bc2dd966ef93e22cb78ac41171782a698d56e0',
    'data_small.json': '050e17476e6b4fa88f8518edaf09921c8f5e3a86dc8b63615361102a20b2ac01',
  }),
  ...pinned('snips', 'MiuLab/SlotGated-SLU/61f0307c729b1fad479ef1de94aa5ac5dee601b0/data/snips', {
    'train/label': 'bfd7df6cf9dd76c5da5d8b61bc85f90386197bdd3d7510c1d324c051537b962f',
    'train/seq.in': '04ad1e3f2121d83c6478f9a4b17d2dbdc21d06d6127f73cb7af835ed733f9855',
    'valid/label': '9c1dd041216f647bcfca838aaf1a48eb5781e4404256d31ff07cd38a5436c52f',
    'valid/seq.in': '64e0f6d8ad8aab3a3828164d7d53731a0993d3ca1aed437ceaca6d3d568d410e',
    'test/label': '37a26da3ad079bb41c42c85a3a8f827eb47efec4c5917ce5d08f4b2736e4f830',
    'test/seq.in': 'c1e341173fcea2951a8ca371956a6f81c76de87b9583c62eb87edd6158fa3a7c',
  }),
];

async function fetchChecked({ url, sha256 }: PinnedFile): Promise<Buffer> {
  const response = await fetch(url, { signal: AbortSignal.timeout(TIMEOUT_MS) });
  if (!response.ok) throw new Error(`status ${response.status}`);
  const bytes = Buffer.from(await response.arrayBuffer());
  const found = sha256Of(bytes);
  if (found !== sha256) throw new Error(`its SHA-256 is ${found}, not ${sha256}`);
  return bytes;
}

/** Fetches each file that the folder lacks, or holds with other contents. */
export async function download(files: readonly PinnedFile[], folder: string): Promise<void> {
  for (const file of files) {
    const path = join(folder, file.path);
    if (existsSync(path) && sha256Of(await readFile(path)) === file.sha256) continue;
    const bytes = await fetchChecked(file).catch((cause: unknown) => {
      const advice = 'to use a copy of the data, give --data';
      throw new Error(`cannot download ${file.url} (${messageOf(cause)}); ${advice}`, { cause });
    });
    await write(path, bytes);
  }
}
