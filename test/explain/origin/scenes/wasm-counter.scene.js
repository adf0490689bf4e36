// --variation restore
// (module (memory (export "memory") 1) (func (export "next") (result i32) ...)) adds 1 to the word at 0x100 and gives it.
const BYTES = [
  0, 97, 115, 109, 1, 0, 0, 0, 1, 5, 1, 96, 0, 1, 127, 3, 2, 1, 0, 5, 3, 1, 0, 1, 7, 17, 2, 6, 109,
  101, 109, 111, 114, 121, 2, 0, 4, 110, 101, 120, 116, 0, 0, 10, 25, 1, 23, 0, 65, 128, 2, 65, 128,
  2, 40, 2, 0, 65, 1, 106, 54, 2, 0, 65, 128, 2, 40, 2, 0, 11,
];

export default {
  steps: [30],
  layout: 'f64',
  async create() {
    const { instance } = await WebAssembly.instantiate(new Uint8Array(BYTES));
    let x = 0;
    return {
      step() {
        x += instance.exports.next(); // here
      },
      readings: () => ({ x }),
      save: () => x,
      restore(saved) {
        x = saved;
      },
    };
  },
};
