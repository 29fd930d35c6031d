import { createHash } from 'node:crypto';

import type { ListFileEntry } from '@huggingface/hub';

import { exists } from '../../exists.js';
import { type EncoderFiles, type PretrainedOptions, unavailable } from '../files.js';
import { isCommit, ModelCache } from './cache.js';
import { askHub } from './request.js';

interface HubName {
  readonly source: string;
  readonly name: string;
  readonly revision: string;
}

/** A cached model needs none of it. */
const library = (): Promise<typeof import('./client.js')> => import('./client.js');

/** One commit of a model. The hub is asked only about what the cache does not know. */
export async function openHubModel(
  { source, name, revision }: HubName,
  { signal, onDownload }: PretrainedOptions,
): Promise<EncoderFiles> {
  const cache = new ModelCache(name);
  const repo = { type: 'model', name } as const;
  const cachedCommit = await cache.commitOf(revision);
  const commit = cachedCommit ?? (await fetchCommit());
  let listing: ListFileEntry[] | undefined;

  function fetchCommit(): Promise<string> {
    return askHub(source, signal, async (connection) => {
      const { modelInfo } = await library();
      const { sha } = await modelInfo({ ...connection, name, revision, additionalFields: ['sha'] });
      if (!isCommit(sha)) throw new Error('the answer names no commit');
      return sha;
    });
  }

  function fetchListing(): Promise<ListFileEntry[]> {
    return askHub(source, signal, async (connection) => {
      const { listFiles } = await library();
      const entries = [];
      const all = listFiles({ ...connection, repo, revision: commit, recursive: true });
      for await (const entry of all) if (entry.type === 'file') entries.push(entry);
      return entries;
    });
  }

  async function download({ path, size, oid = '', lfs }: ListFileEntry): Promise<void> {
    const hash = lfs?.oid ?? oid;
    if (!/^[0-9a-f]+$/.test(hash)) {
      throw unavailable(source, `the hub withholds ${path}; if the model is gated, set HF_TOKEN`);
    }
    // Large files are named by their SHA-256, and the others as Git names them.
    const digest = lfs ? createHash('sha256') : createHash('sha1').update(`blob ${size}\0`);
    await cache.add(commit, path, hash, (append) =>
      askHub(source, signal, async (connection, fail) => {
        const { downloadFile } = await library();
        // With this the library skips its own probe, which needs headers that mirrors drop.
        const url = `${connection.hubUrl}/${name}/resolve/${commit}/${path}`;
        const downloadInfo = { url, size, etag: hash };
        const blob = await downloadFile({ ...connection, repo, path, downloadInfo });
        let bytes = 0;
        const report = (): void => {
          try {
            onDownload?.({ file: path, bytes, total: size });
          } catch (error) {
            fail(error);
            throw error;
          }
        };
        report();
        for await (const chunk of blob?.stream() as AsyncIterable<Uint8Array>) {
          if ((bytes += chunk.length) > size) break;
          digest.update(chunk);
          await append(chunk);
          report();
        }
        if (digest.digest('hex') !== hash) {
          throw unavailable(source, `${path} arrived damaged and was not kept; try again`);
        }
      }),
    );
  }

  return {
    source,
    revision: commit,
    async locate(file) {
      const path = cache.pathOf(commit, file);
      if (await exists(path)) return path;
      // A file that is merely not cached may exist: `transformers` never fetches modules.json.
      if (await cache.isAbsent(commit, file)) return undefined;
      listing ??= await fetchListing();
      const entry = listing.find((listed) => listed.path === file);
      await (entry ? download(entry) : cache.markAbsent(commit, file));
      return entry && path;
    },
    async pin() {
      if (cachedCommit === undefined) await cache.setCommit(revision, commit);
    },
  };
}
