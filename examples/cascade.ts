// A cascade: the model answers what it is sure of, a language model chooses among the model's candidates
// for the rest, and what neither can place goes to a person. Give it a model from `calibrate --max-wrong`,
// and a chat completions endpoint, as most hosts of language models have. LLM_API_KEY is sent if it is set.
//   node dist/examples/cascade.js shop.outscope http://localhost:11434/v1/chat/completions LLM_NAME < requests.txt
import { createInterface } from 'node:readline';

import { Detector, type Prediction } from 'outscope';

const CANDIDATES = 8;
const TIMEOUT_MS = 30_000;

type Route = { by: 'model' | 'llm'; intent: string } | { by: 'person'; error?: string };

const [modelPath, url, llmName] = process.argv.slice(2);
const key = process.env.LLM_API_KEY;
const detector = await Detector.load(modelPath);

async function askLlm({ text, candidates }: Prediction): Promise<string> {
  const names = candidates.map(({ intent }) => intent).join('\n');
  const task = `Reply with the one intent below that the user's message asks for, or with "none".\n${names}`;
  const response = await fetch(url, {
    method: 'POST',
    headers: { 'content-type': 'application/json', ...(key && { authorization: `Bearer ${key}` }) },
    body: JSON.stringify({
      model: llmName,
      messages: [
        { role: 'system', content: task },
        { role: 'user', content: text },
      ],
    }),
    signal: AbortSignal.timeout(TIMEOUT_MS),
  });
  if (!response.ok) throw new Error(`the language model answered with HTTP ${response.status}`);
  const { choices } = (await response.json()) as { choices: { message: { content: string } }[] };
  return choices[0].message.content.trim();
}

async function route(text: string): Promise<Route> {
  const prediction = await detector.predict(text, { candidates: CANDIDATES });
  if (prediction.intent !== null) return { by: 'model', intent: prediction.intent };
  try {
    // A message can talk a language model into anything, so only a candidate's name is acted on.
    const reply = await askLlm(prediction);
    const isCandidate = prediction.candidates.some(({ intent }) => intent === reply);
    return isCandidate ? { by: 'llm', intent: reply } : { by: 'person' };
  } catch (error) {
    return { by: 'person', error: String(error) };
  }
}

for await (const text of createInterface({ input: process.stdin })) {
  console.log(JSON.stringify({ text, ...(await route(text)) }));
}
