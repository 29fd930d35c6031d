/** An option of the library's, as a message mentions it. */
export interface Mention {
  readonly option: string;
  /** What someone who called the library reads. */
  readonly wording: string;
}

/** Words that keep the options they mention apart, so that the command line can name its flags. */
export type Message = string | Mention | readonly Message[];

export function option(name: string, wording = `the ${name} option`): Mention {
  return { option: name, wording };
}

/** A template whose values may be mentions: message`give ${option('delimiter')}`. */
export function message(words: readonly string[], ...values: (Message | number)[]): Message {
  return words.flatMap((word, at) => {
    const value = values.at(at) ?? '';
    return [word, typeof value === 'number' ? String(value) : value];
  });
}

/** The message as text. `nameOf` may have another name for an option. */
export function spell(words: Message, nameOf?: (option: string) => string | undefined): string {
  if (typeof words === 'string') return words;
  if ('option' in words) return nameOf?.(words.option) ?? words.wording;
  return words.map((part) => spell(part, nameOf)).join('');
}

export function optionsIn(words: Message): string[] {
  if (typeof words === 'string') return [];
  return 'option' in words ? [words.option] : [...new Set(words.flatMap(optionsIn))];
}
