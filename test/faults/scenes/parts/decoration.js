/** Calls Math.random and the clocks in every step, harmlessly: none of it reaches the sim. */
export function createDecoration() {
  const sparks = [
    { id: 'spark-0', x: 0 },
    { id: 'spark-1', x: 0 },
  ];
  const profile = { startedAtMs: Date.now(), sparksMs: 0 };
  return {
    step() {
      const beforeMs = performance.now();
      for (const spark of sparks) spark.x += Math.random() - 0.5;
      profile.sparksMs += performance.now() - beforeMs;
    },
    report(out) {
      for (const spark of sparks) out.skip(spark.id);
    },
  };
}
