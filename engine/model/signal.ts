import type { Data, Id } from './data.ts';

export interface Signal<Payload extends Data = Data> {
  readonly name: string;
  /** Null when it is for everything that listens. */
  readonly to: Id | null;
  readonly nextStep: boolean;
  readonly payload: Payload;
}

export interface SignalType<Payload extends Data = Data> {
  readonly name: string;
  readonly nextStep: boolean;
  to(id: Id, payload: Payload): Signal<Payload>;
  broadcast(payload: Payload): Signal<Payload>;
}

/** A signal that reaches later behaviours in the step that emits it. */
export function signal<Payload extends Data = null>(name: string): SignalType<Payload> {
  return signalType(name, false);
}

/** A signal that reaches every behaviour of the next step. The UI may send no other kind. */
export function message<Payload extends Data = null>(name: string): SignalType<Payload> {
  return signalType(name, true);
}

function signalType<Payload extends Data>(name: string, nextStep: boolean): SignalType<Payload> {
  return {
    name,
    nextStep,
    to: (to, payload) => ({ name, to, nextStep, payload }),
    broadcast: (payload) => ({ name, to: null, nextStep, payload }),
  };
}
