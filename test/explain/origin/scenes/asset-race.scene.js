// --repeat 4
// Each load takes a time of its own, which no clock or generator that explain replays decides.
const fetchAsset = (size) =>
  new Promise((resolve) => setTimeout(resolve, (process.pid * (size + 1) * 7919) % 23)).then(
    () => ({ size }),
  );

export default {
  steps: [10],
  layout: 'f64',
  async create() {
    const props = [];
    let loaded = 0,
      total = 0;
    await Promise.all(
      Array.from({ length: 12 }, (_, size) =>
        fetchAsset(size).then((asset) => {
          loaded++;
          props.push(asset); // here
        }),
      ),
    );
    return {
      step() {
        props.forEach((prop, index) => {
          total += prop.size * 2 ** index;
        });
      },
      readings: () => ({ total, loaded }),
    };
  },
};
