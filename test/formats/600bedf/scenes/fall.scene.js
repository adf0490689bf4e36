export default {
  steps: [1, 4],
  seed: 9,
  replay: './duel.jsonl',
  native: {
    sources: ['fall.c', 'samesim.h'],
    targets: {
      native: {
        build: ['cc', '-ffp-contract=off', '{flags}', 'fall.c', '-o', '{out}/fall'],
        run: ['{out}/fall'],
      },
    },
  },
};
