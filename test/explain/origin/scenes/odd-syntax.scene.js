// --variation restore
// Code that is easy to instrument wrongly. If one piece changed its meaning, the trail would move.
const tag = (pieces, ...values) => pieces.length + values.length;
class Base {
  static made = 0;
  #secret = 1;
  get size() {
    return this.#secret++;
  }
  has(other) {
    return #secret in other;
  }
}
class Derived extends Base {
  field = () => this.size;
  static {
    Base.made ||= 2;
  }
  constructor(...rest) {
    super(...rest);
    this.kind = new.target.name;
  }
  has(other) {
    return super.has(other) && super.size > 0;
  }
}
function* count(limit) {
  for (let at = 0; at < limit; at++) yield Math.abs((yield at) ?? at);
}

async function mix(tick, { low = tick, high = low + 1, ...rest } = { extra: 1 }) {
  const tools = {
    none: null,
    list: [1, 2, 3],
    Derived,
    twice(value) {
      return value * this.list[1];
    },
  };
  const named = () => 0;
  let [first, second = first] = tools.list.slice(2),
    index = 0;
  [first, second] = [second, first + 1];
  ({ first, more: tools.more = 4 } = { first: second });
  tools.list[index++] += index++;
  delete tools.none?.missing;
  for (tools.key in rest) first += tools.key.length;
  const { proxy, revoke } = Proxy.revocable([], {});
  revoke();
  const made = new tools.Derived();
  return [
    first,
    second,
    high,
    index,
    tools.list,
    { low },
    typeof undeclared,
    named.name,
    String(named),
    String((x) => x.y(tick)),
    tools.none?.deep.call().deeper,
    tools.twice?.(2).toFixed(1),
    (0, Math.max)(1, tick),
    tag`a${tick}b`,
    [...count(3)],
    made.field(),
    made.has(made),
    made.kind,
    Base.made,
    (await Promise.resolve(tools)).more,
    typeof (() => proxy)(),
    8 / tools.list.length,
  ];
}

export default {
  steps: [20],
  create() {
    let world = { tick: 0, mixed: [] },
      fuel = 100;
    return {
      async step() {
        world.mixed = await mix(++world.tick);
        world.burnt = world.tick > 12 ? fuel-- : 0; // here
      },
      state: () => world,
      save: () => world,
      restore(saved) {
        world = saved;
      },
    };
  },
};
