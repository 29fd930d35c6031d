// Routes each line of standard input by its intent, and sends only the rejected ones to a slower
// service, such as one that asks a language model.
//   node dist/examples/router.js shop.outscope http://localhost:9000/answer < requests.txt
import { createInterface } from 'node:readline';

import { Detector } from 'outscope';

const FALLBACK_TIMEOUT_MS = 30_000;

type Route = { intent: string } | { answer: string } | { error: string };

const [modelPath, fallbackUrl] = process.argv.slice(2);
const detector = await Detector.load(modelPath);

async function askFallback(text: string): Promise<string> {
  const signal = AbortSignal.timeout(FALLBACK_TIMEOUT_MS);
  const response = await fetch(fallbackUrl, { method: 'POST', body: text, signal });
  if (!response.ok) throw new Error(`the fallback answered with HTTP ${response.status}`);
  return response.text();
}

async function route(text: string): Promise<Route> {
  const { intent } = await detector.predict(text);
  if (intent !== null) return { intent };
  return askFallback(text).then(
    (answer) => ({ answer }),
    (error: unknown) => ({ error: String(error) }),
  );
}

for await (const text of createInterface({ input: process.stdin })) {
  console.log(JSON.stringify({ text, ...(await route(text)) }));
}
