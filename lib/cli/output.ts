import { fileError } from '../errors.js';

/** Whoever was reading standard output has stopped. */
export class OutputClosed extends Error {}

/** What a terminal would act on: control codes, line separators and direction overrides. */
const CONTROLS = /[\p{Cc}\p{Zl}\p{Zp}\p{Bidi_Control}]/gu;

// A failed write also emits 'error', which would end the process with a stack trace. `print` hears
// of the failure through its callback, and lost progress is no reason to stop a job.
for (const stream of [process.stdout, process.stderr]) stream.on('error', () => undefined);

/** Spells out control codes as JSON does, so that JSON stays valid and keeps its meaning. */
function inert(text: string): string {
  return text.replace(CONTROLS, (code) => `\\u${code.charCodeAt(0).toString(16).padStart(4, '0')}`);
}

/** One line of results; a list is written as tab-separated columns. */
export type Line = string | readonly string[];

/** Writes results. It settles once they are handed over, so a slow reader slows the writer. */
export function print(lines: readonly Line[]): Promise<void> {
  const text = lines.map((line) => `${[line].flat().map(inert).join('\t')}\n`).join('');
  return new Promise((resolve, reject) => {
    process.stdout.write(text, (error?: NodeJS.ErrnoException | null) => {
      if (!error) resolve();
      else if (error.code === 'EPIPE') reject(new OutputClosed());
      else reject(fileError('write', 'standard output', error));
    });
  });
}

/** The option that every command has. */
export interface JsonFlag {
  readonly json?: boolean;
}

/** Writes a command's result: as JSON for programs, or else as `lines` for people. */
export function printResult(
  flags: JsonFlag,
  result: object,
  lines: readonly Line[],
): Promise<void> {
  return print(flags.json ? [JSON.stringify(result)] : lines);
}

/** Writes a line of progress, a warning or an error. */
export function report(line: string): void {
  process.stderr.write(`${inert(line)}\n`);
}
