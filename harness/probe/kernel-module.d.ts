declare module 'samesim:kernel' {
  const bytes: Uint8Array<ArrayBuffer>;
  export default bytes;
}
