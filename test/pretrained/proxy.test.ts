import { connect } from 'node:net';

import { expect, onTestFinished, test, vi } from 'vitest';

import { loadPretrained } from '../../lib/pretrained/index.js';
import { refusal } from '../data/scratch.js';
import { tinyFolder } from './fixtures.js';
import { COMMIT, NAME, serve, startHub } from './loopback-hub.js';

/** A proxy that tunnels to the loopback hub, and keeps the headers of each request for a tunnel. */
async function startHubAndProxy() {
  await startHub(tinyFolder('bert'));
  const { port } = new URL(process.env.HF_ENDPOINT);
  const { url, server } = await serve((_, response) => response.writeHead(405).end());
  const tunnels = [];
  server.on('connect', (request, client) => {
    tunnels.push(request.headers);
    const upstream = connect(Number(port), '127.0.0.1');
    client.write('HTTP/1.1 200 Connection Established\r\n\r\n');
    client.pipe(upstream).pipe(client);
    for (const socket of [client, upstream]) {
      socket.on('error', () => socket.destroy());
      onTestFinished(() => void socket.destroy());
    }
  });
  return { url, tunnels };
}

test('downloads go through the proxy, with its password and without the token', async () => {
  const { url, tunnels } = await startHubAndProxy();
  vi.stubEnv('HTTP_PROXY', url.replace('//', '//me:secret@')).stubEnv('HF_TOKEN', 'hf_mine');
  expect((await loadPretrained(NAME)).revision).toBe(COMMIT);
  expect(tunnels[0]['proxy-authorization']).toBe(`Basic ${btoa('me:secret')}`);
  expect(JSON.stringify(tunnels)).not.toContain('hf_mine');
});

test('HTTPS_PROXY is the one for an https endpoint', async () => {
  const { url, tunnels } = await startHubAndProxy();
  vi.stubEnv('HTTPS_PROXY', url);
  vi.stubEnv('HF_ENDPOINT', process.env.HF_ENDPOINT.replace('http', 'https'));
  // The loopback hub speaks no TLS, so the request fails once it is through the tunnel.
  await refusal(loadPretrained(NAME), 'ENCODER_UNAVAILABLE');
  expect(tunnels).not.toEqual([]);
});

test('NO_PROXY goes around it', async () => {
  const { url, tunnels } = await startHubAndProxy();
  vi.stubEnv('HTTP_PROXY', url).stubEnv('NO_PROXY', '127.0.0.1');
  expect((await loadPretrained(NAME)).revision).toBe(COMMIT);
  expect(tunnels).toEqual([]);
});

test('a proxy that is no address is refused without being repeated', async () => {
  await startHubAndProxy();
  vi.stubEnv('HTTPS_PROXY', 'me:secret@ nowhere');
  expect(await refusal(loadPretrained(NAME), 'INVALID_ARGUMENT')).not.toContain('secret');
});
