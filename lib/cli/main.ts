#!/usr/bin/env node
import { type Command, CommanderError } from 'commander';

import { messageOf, OutscopeError } from '../errors.js';
import { flagNames } from './flag-names.js';
import { OutputClosed, report } from './output.js';
import { createProgram } from './program.js';

const EXIT = { done: 0, failed: 1, wrongUsage: 2 } as const;

/** Says what went wrong, in one line, and gives the exit status for it. */
function reportFailure(error: unknown, command: Command | undefined): number {
  // The reader has all it wants, as in `outscope predict ... | head`.
  if (error instanceof OutputClosed) return EXIT.done;
  // Commander has printed its own line, or the help that was asked for.
  if (error instanceof CommanderError) return error.exitCode === 0 ? EXIT.done : EXIT.wrongUsage;
  const isOurs = error instanceof OutscopeError;
  const flagOf = flagNames(command?.options ?? []);
  report(`outscope: ${isOurs ? error.messageWith(flagOf) : messageOf(error)}`);
  const isUsage = isOurs && error.code === 'INVALID_ARGUMENT';
  return isUsage ? EXIT.wrongUsage : EXIT.failed;
}

/** Ending by the signal itself, not by an exit status, also stops a shell loop around us. */
function endBy(signal: NodeJS.Signals): void {
  process.removeAllListeners(signal);
  process.kill(process.pid, signal);
}

const interruption = new AbortController();
let interruptedBy: NodeJS.Signals | undefined;
for (const signal of ['SIGINT', 'SIGTERM'] as const) {
  process.on(signal, () => {
    if (interruptedBy) endBy(signal); // a second Ctrl-C does not wait
    interruptedBy = signal;
    interruption.abort();
  });
}

let running: Command | undefined;
try {
  const program = await createProgram(process.argv.at(2), interruption.signal);
  await program.hook('preAction', (_, command) => void (running = command)).parseAsync();
} catch (error) {
  if (interruptedBy) report('outscope: interrupted');
  else process.exitCode = reportFailure(error, running);
}
if (interruptedBy) endBy(interruptedBy);
