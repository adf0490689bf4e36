// --variation restore. A Set is rebuilt in another order, and the first unit in it is healed.
export default {
  steps: [30],
  create() {
    let units = [0, 1, 2].map((id) => ({ id, hp: 100 }));
    let hurt = new Set([units[2], units[0], units[1]]);
    return {
      step() {
        let mana = 1;
        for (const unit of hurt) if (mana-- > 0) unit.hp += 5; // here
        for (const unit of units) unit.hp = Math.min(500, unit.hp);
      },
      state: () => units,
      save: () => units,
      restore(saved) {
        units = saved;
        hurt = new Set(units);
      },
    };
  },
};
