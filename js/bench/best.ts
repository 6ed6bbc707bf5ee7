/** Long enough that a job does not pay mostly for the garbage of the one before it. */
const WINDOW_MS = 200;

/** The best of five runs of each job, in milliseconds. The jobs take turns. */
export function best(...jobs: (() => unknown)[]): number[] {
  const times = jobs.map(() => Number.POSITIVE_INFINITY);
  for (let round = 0; round < 5; round++) {
    jobs.forEach((job, index) => {
      const start = performance.now();
      let runs = 0;
      for (; performance.now() - start < WINDOW_MS; runs++) job();
      times[index] = Math.min(times[index], (performance.now() - start) / runs);
    });
  }
  return times;
}
