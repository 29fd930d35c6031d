import { cpSync, readdirSync, readFileSync, readlinkSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

import { describe, expect, onTestFinished, test, vi } from 'vitest';

import { loadPretrained } from '../../lib/pretrained/index.js';
import { refusal } from '../data/scratch.js';
import { built } from '../support/script.js';
import { SIZE_LIMIT, withSizeLimit } from '../support/size-limit.js';
import { changedEncoder, emptyFolder, tinyFolder } from './fixtures.js';
import { COMMIT, NAME, serve, startHub } from './loopback-hub.js';

// No waiting between tries.
vi.mock('node:timers/promises', async (original) => ({
  ...(await original()),
  setTimeout: () => Promise.resolve(),
}));

const FOLDER = tinyFolder('roberta');
const WEIGHTS = 'model.safetensors';
const BYTES = readFileSync(join(FOLDER, WEIGHTS));
const EXPECTED = { ...(await loadPretrained(FOLDER)), revision: COMMIT };
const OFFLINE_CHOICES =
  /a local folder as the encoder option .*, copy .*hub.* preset option set to fast .*vectors option/;

const failure = (source = NAME) => refusal(loadPretrained(source), 'ENCODER_UNAVAILABLE');
const sendHalf = (response, then?) =>
  response.writeHead(200, { 'content-length': BYTES.length }).write(BYTES.subarray(0, 9999), then);

describe('the cache', () => {
  test('is laid out as Python lays it out, with progress and nothing printed', async () => {
    const { cache, entries } = await startHub(FOLDER);
    const spies = (['log', 'info', 'debug', 'warn', 'error'] as const).map((name) =>
      vi.spyOn(console, name),
    );
    onTestFinished(() => void vi.restoreAllMocks());
    const events = [];
    expect(await loadPretrained(NAME, { onDownload: (at) => events.push(at) })).toEqual(EXPECTED);

    expect(spies.flatMap((spy) => spy.mock.calls)).toEqual([]);
    expect(readFileSync(join(cache, 'refs', 'main'), 'utf8')).toBe(COMMIT);
    expect(readdirSync(join(cache, 'blobs'))).toHaveLength(entries.length);
    for (const { path, size, oid, lfs } of entries) {
      const link = readlinkSync(join(cache, 'snapshots', COMMIT, path));
      expect(link).toBe(`${path.includes('/') ? '../' : ''}../../blobs/${lfs?.oid ?? oid}`);
      const own = events.filter(({ file }) => file === path);
      expect([own[0], own.at(-1)]).toEqual(
        [0, size].map((bytes) => ({ file: path, bytes, total: size })),
      );
    }
  });

  test.each(['roberta', 'bert'])('serves %s with no request, also once copied', async (name) => {
    const { home, requests } = await startHub(tinyFolder(name));
    const first = await loadPretrained(NAME);
    const copy = emptyFolder();
    cpSync(join(home, 'hub'), copy, { recursive: true, verbatimSymlinks: true });
    rmSync(join(home, 'hub'), { recursive: true });
    vi.stubEnv('HF_HUB_CACHE', copy);
    requests.length = 0;
    const onDownload = vi.fn();
    expect(await loadPretrained(NAME, { onDownload })).toEqual(first);
    expect(await loadPretrained(`${NAME}@${COMMIT}`)).toEqual(first);
    expect([requests, onDownload.mock.calls]).toEqual([[], []]);
  });

  test('never takes a modules.json that is not cached for one that does not exist', async () => {
    const { cache } = await startHub(FOLDER);
    await loadPretrained(NAME);
    rmSync(join(cache, 'snapshots', COMMIT, 'modules.json'));
    vi.stubEnv('HF_HUB_OFFLINE', '1');
    expect(await failure()).toMatch(OFFLINE_CHOICES);
    vi.stubEnv('HF_HUB_OFFLINE', '0');
    expect((await loadPretrained(NAME)).shape.pooling).toBe('first');
  });

  test('takes downloads at the same time', async () => {
    const { cache, entries } = await startHub(FOLDER);
    const models = await Promise.all([1, 2, 3].map(() => loadPretrained(NAME)));
    expect(models).toEqual([EXPECTED, EXPECTED, EXPECTED]);
    expect(readdirSync(join(cache, 'blobs'))).toHaveLength(entries.length);
  });

  test('keeps a named revision apart from main', async () => {
    const { cache } = await startHub(FOLDER);
    expect(await loadPretrained(`${NAME}@refs/pr/1`)).toEqual(EXPECTED);
    expect(readdirSync(join(cache, 'refs'))).toEqual(['refs']);
  });

  test('says when it cannot be written', async () => {
    const { home } = await startHub(FOLDER);
    writeFileSync(join(home, 'hub'), '');
    expect(await refusal(loadPretrained(NAME), 'FILE_ACCESS')).toContain(`cannot write ${home}`);
  });
});

describe('a download keeps nothing, and the next one works, after', () => {
  async function expectHarmless(answer, attempt) {
    const { cache, entries, intercept } = await startHub(FOLDER);
    intercept[WEIGHTS] = (_, response) => answer(response);
    await attempt();
    expect(readdirSync(join(cache, 'blobs'))).toHaveLength(entries.length - 1);
    delete intercept[WEIGHTS];
    vi.stubEnv('HF_HUB_DOWNLOAD_TIMEOUT', undefined);
    expect(await loadPretrained(NAME)).toEqual(EXPECTED);
  }

  test.each([
    ['a broken connection', (reply) => sendHalf(reply, () => reply.destroy()), OFFLINE_CHOICES],
    ['a server error', (reply) => reply.writeHead(503).end(), /HTTP 503/],
    ['other bytes', (reply) => reply.end(Buffer.alloc(BYTES.length)), /arrived damaged/],
    ['too many bytes', (reply) => reply.write(Buffer.concat([BYTES, BYTES])), /arrived damaged/],
  ])('%s', (_, answer, message) =>
    expectHarmless(answer, async () => expect(await failure()).toMatch(message)),
  );

  test('a short write', () =>
    expectHarmless(
      (reply) => reply.end(BYTES),
      async () => {
        const script = `import { loadPretrained } from '${built('pretrained/index.js')}';
          await loadPretrained('${NAME}').catch(({ message }) => console.log(message));`;
        const blocks = Math.floor((BYTES.length - 1) / SIZE_LIMIT);
        const { stdout } = await withSizeLimit(['--input-type=module', '-e', script], { blocks });
        expect(stdout).toMatch(/^cannot write .*blobs.*: file too large\n$/);
      },
    ));

  test('a stall', () =>
    expectHarmless(sendHalf, async () => {
      // The setting is read for each file, so only the weights get the short timeout.
      const onDownload = ({ file }) =>
        file === 'tokenizer.json' && vi.stubEnv('HF_HUB_DOWNLOAD_TIMEOUT', '0.2');
      const message = await refusal(loadPretrained(NAME, { onDownload }), 'ENCODER_UNAVAILABLE');
      expect(message).toContain('sent nothing for 0.2 s');
    }));

  test.each(['an abort', 'an error in the callback'])('%s', (kind) =>
    expectHarmless(sendHalf, async () => {
      const [controller, reason] = [new AbortController(), new Error('enough')];
      const onDownload = ({ file, bytes }) => {
        if (file !== WEIGHTS || bytes === 0) return;
        if (kind !== 'an abort') throw reason;
        controller.abort(reason);
      };
      const loading = loadPretrained(NAME, { onDownload, signal: controller.signal });
      await expect(loading).rejects.toBe(reason);
    }),
  );
});

describe('the token', () => {
  test('comes from HF_TOKEN or else the token file, unless that is turned off', async () => {
    const { home, requests } = await startHub(FOLDER);
    const sent = async () => (await failure(`${NAME}@v9`), requests.at(-1).authorization);
    expect(await sent()).toBeUndefined();
    writeFileSync(join(home, 'token'), 'from-file\n');
    expect(await sent()).toBe('Bearer from-file');
    vi.stubEnv('HF_TOKEN', 'from-setting');
    expect(await sent()).toBe('Bearer from-setting');
    vi.stubEnv('HF_HUB_DISABLE_IMPLICIT_TOKEN', 'true');
    expect(await sent()).toBeUndefined();
  });

  test('does not follow a redirect to another server', async () => {
    const { intercept, requests } = await startHub(FOLDER);
    vi.stubEnv('HF_TOKEN', 'made-up');
    const seen = [];
    const storage = await serve((request, response) => {
      seen.push(request.headers.authorization);
      response.end(BYTES);
    });
    intercept[WEIGHTS] = (_, response) => response.writeHead(302, { location: storage.url }).end();
    expect(await loadPretrained(NAME)).toEqual(EXPECTED);
    expect([requests.at(-1).authorization, seen]).toEqual(['Bearer made-up', [undefined]]);
  });

  test('is not shown when it is malformed', async () => {
    await startHub(FOLDER);
    vi.stubEnv('HF_TOKEN', 'made\nup');
    expect(await refusal(loadPretrained(NAME), 'INVALID_ARGUMENT')).not.toContain('made');
  });
});

describe('says why there is no encoder', () => {
  test('the hub is down', async () => {
    (await startHub(FOLDER)).close();
    const message = await failure();
    expect(message).toContain('ECONNREFUSED');
    expect(message).toMatch(OFFLINE_CHOICES);
  });

  test('a page stands in for the hub', async () => {
    (await startHub(FOLDER)).intercept.main = (_, response) => response.end('<html>\nSign in');
    expect(await failure()).toMatch(OFFLINE_CHOICES);
  });

  test('HF_HUB_OFFLINE is set', async () => {
    const { requests } = await startHub(FOLDER);
    vi.stubEnv('HF_HUB_OFFLINE', 'TRUE');
    expect(await failure()).toContain('HF_HUB_OFFLINE is set');
    expect(requests).toEqual([]);
  });

  test('HF_ENDPOINT is no address', async () => {
    await startHub(FOLDER);
    vi.stubEnv('HF_ENDPOINT', '127.0.0.1');
    expect(await refusal(loadPretrained(NAME), 'INVALID_ARGUMENT')).toContain('HF_ENDPOINT');
  });

  test('the name or the revision does not exist, or the model is gated', async () => {
    const { intercept } = await startHub(FOLDER);
    expect(await failure('owner/other')).toMatch(/no such folder, and .* has no such model/);
    expect(await failure(`${NAME}@v9`)).toContain('no such revision');
    intercept['config.json'] = (_, response) =>
      response.writeHead(403, { 'x-error-code': 'GatedRepo' }).end();
    expect(await failure()).toContain('it is gated');
  });

  test('a path is mistyped, which the hub is not told', async () => {
    const { requests } = await startHub(FOLDER);
    for (const path of ['./tiny', '../tiny', `${FOLDER}x`, 'a/b/c', `${NAME}@../x`, '']) {
      expect(await failure(path)).toContain('there is no such folder');
    }
    expect(await failure(join(FOLDER, WEIGHTS))).toContain('it is a file');
    expect(requests).toEqual([]);
  });

  test.each([{ 'config.json': { model_type: 'gpt2' } }, { 'tokenizer.json': null }])(
    'it is unsupported, before the weights are fetched: %j',
    async (changes) => {
      const { requests } = await startHub(changedEncoder('bert', changes));
      await refusal(loadPretrained(NAME), 'UNSUPPORTED_ENCODER');
      expect(requests.filter(({ path }) => path.endsWith(WEIGHTS))).toEqual([]);
    },
  );
});
