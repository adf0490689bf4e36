// --variation render
export default {
  steps: [60],
  layout: 'f64',
  create() {
    const units = [3, 1, 2].map((y) => ({ y, hp: 50 }));
    const drawAll = () => {
      const sprites = units.map((unit) => ({ ...unit }));
      sprites.reverse();
      units.sort((a, b) => a.y - b.y); // here
    };
    let turn = 0;
    return {
      step() {
        units[turn++ % 3].hp -= turn;
      },
      state: () => units.map(({ y, hp }) => y * hp).reduce((a, b) => a + b),
      render: () => drawAll(),
    };
  },
};
