/** The best of five runs of each job, in milliseconds. The jobs take turns. */
export function best(...jobs: (() => unknown)[]): number[] {
  const times = jobs.map(() => Number.POSITIVE_INFINITY);
  for (let round = 0; round < 5; round++) {
    jobs.forEach((job, index) => {
      const start = performance.now();
      let runs = 0;
      for (; performance.now() - start < 50; runs++) job();
      times[index] = Math.min(times[index], (performance.now() - start) / runs);
    });
  }
  return times;
}
