/** The most that this process has had resident. */
export const peakMegabytes = (): number => (1024 * process.resourceUsage().maxRSS) / 1e6;
