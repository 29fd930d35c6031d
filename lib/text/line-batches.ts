/** The rest of a longer line is dropped. A model reads far less, and marks the result as cut. */
export const MAX_LINE_CHARACTERS = 2 ** 21;

/**
 * The lines of text or of UTF-8 input, in batches of up to `size`. A batch never waits to be filled, so a
 * program that writes one line gets its answer. Unlike `readline`, this bounds a line's length and
 * does not break at a lone carriage return, which would put results out of step with `wc -l`.
 */
export async function* lineBatches(
  input: AsyncIterable<Uint8Array | string>,
  size: number,
  ending = '\n',
): AsyncGenerator<string[]> {
  const decoder = new TextDecoder();
  let unfinished = '';
  for await (const chunk of input) {
    const text = typeof chunk === 'string' ? chunk : decoder.decode(chunk, { stream: true });
    const lines = text.split(ending);
    lines[0] = unfinished.length < MAX_LINE_CHARACTERS ? unfinished + lines[0] : unfinished;
    unfinished = lines.pop() ?? '';
    for (let first = 0; first < lines.length; first += size) {
      yield lines.slice(first, first + size).map(trimmed);
    }
  }
  unfinished += decoder.decode();
  if (unfinished) yield [trimmed(unfinished)];
}

function trimmed(line: string): string {
  return line.slice(0, Math.min(MAX_LINE_CHARACTERS, line.length - Number(line.endsWith('\r'))));
}
