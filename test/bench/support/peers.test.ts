import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

import { afterAll, expect, it, vi } from 'vitest';

import { Peer } from '../../../bench/support/peers.js';
import { python } from '../../../lib/addon/setup/tools.js';

const folder = mkdtempSync(join(tmpdir(), 'outscope-peer-'));
afterAll(() => rmSync(folder, { recursive: true }));

const script = join(folder, 'peer.py');
writeFileSync(
  script,
  `import sys
from protocol import serve
seen = []
def remember(word):
    seen.append(word)
    return seen
def leave():
    sys.exit(3)
serve(remember, leave)
`,
);

it('keeps state between calls, and says when the peer has ended', async () => {
  vi.stubEnv('OUTSCOPE_PEER_PYTHON', python());
  const peer = new Peer(script);
  expect(await peer.call('remember', { word: 'née' })).toEqual(['née']);
  expect(await peer.call('remember', { word: 'a\nb' })).toEqual(['née', 'a\nb']);
  await expect(peer.call('leave')).rejects.toThrow('peer.py ended in leave (exit status 3)');
  await peer.close();
});

it('says when the interpreter is missing', async () => {
  vi.stubEnv('OUTSCOPE_PEER_PYTHON', join(folder, 'none'));
  await expect(new Peer(script).call('leave')).rejects.toThrow(/ENOENT/);
});
