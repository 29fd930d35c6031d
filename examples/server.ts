// An HTTP service that takes up a new model, on SIGHUP, without failing a request.
//   node dist/examples/server.js shop.outscope 8080
//   curl localhost:8080 --data 'where is my parcel'
import { createServer, type IncomingMessage } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';

import { Detector, OutscopeError } from 'outscope';

const MAX_BODY_BYTES = 16 * 1024;

const [modelPath, port = '8080'] = process.argv.slice(2);
let detector = await Detector.load(modelPath);

/** The old model answers until the new one is ready, and then finishes the calls that it has. */
async function swap(): Promise<void> {
  try {
    const next = await Detector.load(modelPath);
    detector.dispose();
    detector = next;
    console.log('Swapped the model');
  } catch (error) {
    console.log(`Kept the model: ${String(error)}`);
  }
}

async function answer(request: IncomingMessage): Promise<[status: number, body: object]> {
  if (request.method !== 'POST') return [405, { error: 'POST a text' }];
  if (!(Number(request.headers['content-length']) <= MAX_BODY_BYTES)) {
    return [413, { error: `give a Content-Length of at most ${MAX_BODY_BYTES}` }];
  }
  try {
    // The body comes first: a model chosen before an `await` could be disposed during it.
    const body = await text(request);
    return [200, await detector.predict(body)];
  } catch (error) {
    const code = error instanceof OutscopeError ? error.code : 'INTERNAL';
    return [code === 'OVERLOADED' ? 503 : 500, { error: code }];
  }
}

const server = createServer((request, response) => {
  void answer(request).then(([status, body]) => {
    response.writeHead(status, { 'content-type': 'application/json' }).end(JSON.stringify(body));
  });
});
server.listen(Number(port), '127.0.0.1', () => {
  console.log(`Listening on http://127.0.0.1:${(server.address() as AddressInfo).port}`);
});

// One swap at a time, so that the latest file is the one that stays.
let swaps = Promise.resolve();
process.on('SIGHUP', () => void (swaps = swaps.then(swap)));
process.once('SIGTERM', () => server.close());
