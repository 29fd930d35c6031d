import { Presets, SingleBar } from 'cli-progress';

import type { RowsEvent } from '../evaluation/evaluate.js';
import { percent } from '../evaluation/figures.js';
import type { LogsEvent } from '../review/logs/index.js';
import type { ReviewEvent } from '../review/review.js';
import { printable } from '../text/quote.js';
import type { FoldEvent } from '../training/cross-validate.js';
import type { EpochEvent, Position, Progress } from '../training/progress.js';
import { report } from './output.js';
import { duration, TimeLeft } from './time-left.js';

export type AnyProgress = Progress | FoldEvent | RowsEvent | LogsEvent | ReviewEvent;

/** On a pipe, work that has no epochs gets a line this often. */
const LINE_MILLISECONDS = 5000;

const ROW_TASKS = {
  'frozen-layers': 'frozen layers',
  encoding: 'encoding',
  rows: 'evaluating',
  reviewing: 'reviewing',
};

function position({ stage, epoch, epochs }: Position): string {
  return `${stage} epoch ${String(epoch).padStart(String(epochs).length)}/${epochs}`;
}

function epochLine(event: EpochEvent): string {
  const losses = Object.entries(event.losses).map(([name, loss]) => `${name} ${loss.toFixed(4)}`);
  const devF1 = event.devF1 === undefined ? [] : [`dev F1 ${percent(event.devF1)}`];
  return `${position(event)}: ${[...losses, ...devF1, `${event.seconds.toFixed(2)} s`].join(', ')}`;
}

function leftText(seconds: number | undefined, qualifier: 'about' | 'at most'): string {
  return seconds === undefined ? '' : `, ${qualifier} ${duration(seconds)} left`;
}

/** At a terminal: a bar for each task, which leaves one line behind. On a pipe: plain lines. */
class Display {
  readonly #isTerminal = process.stderr.isTTY && process.env.TERM !== 'dumb';
  // With `linewrap`, the bar is cut to fit, and no terminal mode is left to restore after a kill.
  readonly #bar = new SingleBar(
    { format: '{bar} {status}', barsize: 16, clearOnComplete: true, linewrap: true },
    Presets.shades_classic,
  );
  readonly #foldsLeft = new TimeLeft();
  /** Lines wait until work is under way, so that a bad file is answered by its error alone. */
  readonly #waiting: string[] = [];
  readonly #noticed = new Set<string>();
  #task: { name: string; share: number; left: TimeLeft; lastEpoch?: EpochEvent } | undefined;
  #lastLineTime = performance.now();

  show(event: AnyProgress): void {
    switch (event.type) {
      case 'notice':
        // Each fold has much the same to say.
        if (!this.#noticed.has(event.message)) this.#waiting.push(event.message);
        this.#noticed.add(event.message);
        break;
      case 'device': {
        const reason = event.reason === undefined ? '' : `, since no GPU answers: ${event.reason}`;
        this.show({ type: 'notice', message: `training on the ${event.name ?? 'CPU'}${reason}` });
        break;
      }
      case 'fold': {
        const left = this.#foldsLeft.at((event.fold - 1) / event.folds);
        this.#waiting.push(`fold ${event.fold}/${event.folds}${leftText(left, 'about')}`);
        break;
      }
      case 'setup':
        this.#waiting.push(event.message);
        this.flush();
        break;
      case 'logs':
      case 'download': {
        const [done, total] = [event.bytes, event.total].map((bytes) => (bytes / 1e6).toFixed(1));
        const task = `${event.type === 'logs' ? 'reading' : 'fetching'} ${printable(event.file)}`;
        this.#showCount(task, `${done}/${total} MB`, event.bytes / event.total);
        break;
      }
      case 'step':
        this.#showTraining(event, event.epoch - 1 + event.step / event.steps);
        break;
      case 'epoch': {
        const left = this.#showTraining(event, event.epoch);
        if (!this.#isTerminal) report(epochLine(event) + left);
        else if (this.#task) this.#task.lastEpoch = event;
        break;
      }
      case 'frozen-layers':
      case 'encoding':
      case 'reviewing':
      case 'rows':
        this.#showCount(
          ROW_TASKS[event.type],
          `${event.done}/${event.rows} rows`,
          event.done / event.rows,
        );
    }
  }

  flush(): void {
    if (this.#waiting.length > 0) this.endTask();
    this.#waiting.splice(0).forEach(report);
  }

  endTask(): void {
    this.#bar.stop();
    if (this.#task?.lastEpoch) report(epochLine(this.#task.lastEpoch));
    this.#task = undefined;
  }

  /** A stage may stop early, so its time is an upper bound. Gives the words for that. */
  #showTraining(at: Position, epochsDone: number): string {
    const share = epochsDone / at.epochs;
    const left = leftText(this.#advance(at.stage, share), 'at most');
    const devF1 = this.#task?.lastEpoch?.devF1;
    this.#draw(share, position(at) + left + (devF1 ? `, dev F1 ${percent(devF1)}` : ''));
    return left;
  }

  #showCount(task: string, count: string, share: number): void {
    const status = `${task} ${count}${leftText(this.#advance(task, share), 'about')}`;
    this.#draw(share, status);
    if (this.#isTerminal || performance.now() - this.#lastLineTime < LINE_MILLISECONDS) return;
    this.#lastLineTime = performance.now();
    report(status);
  }

  /** Gives the seconds left. A task that goes backwards is a new one of the same name. */
  #advance(name: string, share: number): number | undefined {
    this.flush();
    if (this.#task && (this.#task.name !== name || share < this.#task.share)) this.endTask();
    this.#task ??= { name, share, left: new TimeLeft() };
    this.#task.share = share;
    return this.#task.left.at(share);
  }

  #draw(share: number, status: string): void {
    if (!this.#isTerminal) return;
    if (this.#bar.isActive) this.#bar.update(share, { status });
    else this.#bar.start(1, share, { status });
  }
}

/** Shows a job's progress on standard error. */
export async function withProgress<T>(
  job: (onProgress: (event: AnyProgress) => void) => Promise<T>,
): Promise<T> {
  const display = new Display();
  try {
    const result = await job((event) => display.show(event));
    display.flush();
    return result;
  } finally {
    display.endTask();
  }
}
