// The package ships no types; these are the functions that are used.
declare module 'jstat' {
  const jStat: {
    readonly studentt: { cdf(t: number, degreesOfFreedom: number): number };
    readonly hypgeom: { cdf(most: number, items: number, marked: number, draws: number): number };
  };
  export default jStat;
}
