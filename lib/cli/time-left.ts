/** Estimates when a job will end, from its pace since it was first seen. */
export class TimeLeft {
  #first: { readonly share: number; readonly time: number } | undefined;

  /** In seconds, now that this share is done; nothing until there is a pace to go by. */
  at(share: number, time = performance.now()): number | undefined {
    this.#first ??= { share, time };
    const gained = share - this.#first.share;
    if (gained <= 0 || share >= 1) return undefined;
    return (((time - this.#first.time) / 1000) * (1 - share)) / gained;
  }
}

export function duration(seconds: number): string {
  if (seconds < 90) return `${Math.ceil(seconds)} s`;
  return seconds < 5400 ? `${Math.round(seconds / 60)} min` : `${(seconds / 3600).toFixed(1)} h`;
}
