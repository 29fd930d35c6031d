import { Command } from 'commander';

import { requireInPackage } from '../addon/package-root.js';
import { addExamples } from './options.js';
import { report, writeOutput } from './output.js';

/** Gives a command its description, arguments, options and action. `signal` is Ctrl-C. */
type Definition = (command: Command, signal: AbortSignal) => void;

const commands = new Map<string, () => Promise<{ define: Definition }>>([
  ['setup', () => import('./commands/setup.js')],
  ['inspect', () => import('./commands/inspect.js')],
  ['train', () => import('./commands/train.js')],
  ['teach', () => import('./commands/teach.js')],
  ['calibrate', () => import('./commands/calibrate.js')],
  ['evaluate', () => import('./commands/evaluate.js')],
  ['cross-validate', () => import('./commands/cross-validate.js')],
  ['predict', () => import('./commands/predict.js')],
  ['review', () => import('./commands/review.js')],
  ['info', () => import('./commands/info.js')],
]);

/** When `firstArgument` names a command, no other command's code is loaded. */
export async function createProgram(
  firstArgument: string | undefined,
  signal: AbortSignal,
): Promise<Command> {
  const { description, version } = requireInPackage('./package.json') as {
    description: string;
    version: string;
  };
  const program = new Command('outscope')
    .description(description)
    .version(version)
    .enablePositionalOptions()
    .exitOverride()
    .configureOutput({
      writeOut: writeOutput,
      outputError: (text) => report(`outscope: ${asOneLine(text)}`),
    });
  addExamples(program, {
    'Find what is wrong with your data': 'inspect intents.csv',
    'Train a model': 'train intents.csv -o bot.outscope',
    'Measure it on rows that it has not seen': 'evaluate bot.outscope test.csv --html report.html',
    'Try it at a prompt': 'predict bot.outscope',
    'Find what to label in its logs':
      'review bot.outscope logs.jsonl -o queue.csv --html label.html',
    'Correct it in a second': 'teach bot.outscope corrections.csv -o bot.outscope',
  });

  const chosen = [...commands].filter(([name]) => name === firstArgument);
  for (const [name, load] of chosen.length > 0 ? chosen : commands) {
    const command = program.command(name);
    (await load()).define(command, signal);
    command.option('--json', 'print the result as JSON');
  }
  return program;
}

function asOneLine(usageError: string): string {
  return usageError
    .replace(/^error: /, '')
    .replace('\n(Did you mean', ' (did you mean')
    .trimEnd();
}
