import type { Option } from 'commander';

/** Finds the flag for an option of the library's. A list, such as `sheets`, is a flag that repeats. */
export function flagNames(flags: readonly Option[]): (option: string) => string | undefined {
  return (option) =>
    flags.find((flag) => [flag.attributeName(), `${flag.attributeName()}s`].includes(option))?.long;
}
