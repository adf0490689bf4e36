// --variation locale. A date without a zone is local.
export default {
  steps: [30],
  layout: 'f64',
  create() {
    const launch = new Date(2022, 0, 1).getTime(); // here
    let now = Date.UTC(2022, 5, 1),
      puzzle = 0;
    return {
      step() {
        now += 3_600_000;
        puzzle = Math.floor((now - launch) / 86_400_000);
      },
      transforms(out) {
        out.add2d('puzzle', puzzle, now, 0);
      },
    };
  },
};
