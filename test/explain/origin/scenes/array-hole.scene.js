// --variation restore. JSON turns a hole into null, which forEach does not pass over.
export default {
  steps: [30],
  create() {
    let table = { tick: 0, seats: [5, 6, 7, 8], pot: 0 };
    return {
      step() {
        if (++table.tick === 8) delete table.seats[1];
        let players = 0;
        table.seats.forEach(() => players++); // here
        table.pot += 12 / players;
      },
      readings: () => ({ pot: table.pot }),
      save: () => JSON.stringify(table),
      restore(text) {
        table = JSON.parse(text);
      },
    };
  },
};
