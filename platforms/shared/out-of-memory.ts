// No engine has a type or an exit code for it, so it is known by their words.
const SIGNS =
  /out of memory|array buffer allocation failed|std::bad_alloc|could not allocate memory|cannot allocate wasm memory/i;

export const OUT_OF_MEMORY =
  'ran out of memory (look for state that keeps growing, make the scene smaller, or lower --jobs)';

/** `text` is an error's message, or the last that a dying process printed. */
export function showsOutOfMemory(text: string): boolean {
  return SIGNS.test(text);
}
