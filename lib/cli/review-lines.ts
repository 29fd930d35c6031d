// A review, as a person reads it at a terminal.
import { grouped, plural } from '../evaluation/phrases.js';
import { driftTexts, logsText, topicTitle } from '../review/phrases.js';
import type { Review } from '../review/review.js';
import type { Topic } from '../review/topics.js';
import { quote } from '../text/quote.js';
import { shellWord } from '../text/shell-word.js';
import { type Line, styled } from './output.js';

const MOST_LISTED = 10;

export interface ReviewFiles {
  readonly model: string;
  readonly queue: string;
  readonly html?: string;
}

function topicLines(topics: readonly Topic[]): Line[] {
  if (topics.length === 0) return ['No group of rejected messages looks like a missing intent.'];
  const others = topics.length - MOST_LISTED;
  return [
    styled('bold', `${plural(topics.length, 'topic')} that the model may lack, largest first`),
    ...topics
      .slice(0, MOST_LISTED)
      .flatMap((topic, at) => [
        `  ${at + 1}. ${topicTitle(topic)}: ${plural(topic.size, 'message')}, nearest to ${topic.nearestIntent}`,
        ...topic.examples.map((text) => styled('dim', `       ${quote(text)}`)),
      ]),
    ...(others > 0
      ? [styled('dim', `  and ${grouped(others)} more; --html and --json have them all`)]
      : []),
  ];
}

function queueLines({ queue }: Review, files: ReviewFiles): Line[] {
  if (queue.length === 0)
    return ['Nothing needs a label: the model was trained on every message that it can read.'];
  const [model, path] = [files.model, files.queue].map(shellWord);
  const random = queue.filter(({ drawn }) => drawn === 'random').length;
  return [
    styled(
      'bold',
      `Wrote ${files.queue}: ${plural(queue.length, 'row')} to label, ${grouped(random)} of them drawn at random`,
    ),
    'Fill in its intent column, with "oos" for out of scope.',
    ...(files.html
      ? [`Or label them in ${files.html}, and put the CSV that it saves in that file's place.`]
      : []),
    'Then:',
    `  outscope teach ${model} ${path} -o ${model}`,
    ...(random === queue.length
      ? [
          'Or, to bound the wrong answers:',
          `  outscope calibrate ${model} ${path} --max-wrong 5% -o ${model}`,
        ]
      : []),
  ];
}

export function reviewLines(found: Review, files: ReviewFiles): Line[] {
  const { verdict, details } = driftTexts(found.drift, MOST_LISTED);
  return [
    styled('bold', logsText(found)),
    found.drift?.drifted ? styled('yellow', verdict) : verdict,
    ...details.map((text) => `  ${text}`),
    '',
    ...topicLines(found.topics),
    '',
    ...queueLines(found, files),
  ];
}
