import { createInterface } from 'node:readline';

/**
 * The lines that a person types at a prompt, with editing and history, until Ctrl-C or Ctrl-D. The
 * prompt is on standard error, so that results can be redirected.
 */
export async function* promptedLines(signal: AbortSignal): AsyncGenerator<string[]> {
  const prompt = createInterface({ input: process.stdin, output: process.stderr, signal });
  let isOpen = true as boolean;
  prompt.on('close', () => (isOpen = false));
  try {
    prompt.prompt();
    for await (const line of prompt) {
      if (line.trim() !== '') yield [line];
      // Keys typed ahead may have closed it, and prompting would then start reading again.
      if (isOpen) prompt.prompt(true);
    }
  } finally {
    prompt.close();
    process.stderr.write('\n');
  }
}
