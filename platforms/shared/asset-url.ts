// For hosts: no Node or DOM API.

export interface Asset {
  contentType: string;
  /** What a data URL holds. Without it, the URL is a file's. */
  inline?: { text: string; isBase64: boolean };
}

/** Reads a URL that a scene fetches, and refuses one that needs a network. */
export function parseAssetUrl({ protocol, href, pathname }: URL): Asset {
  if (protocol === 'file:')
    return {
      contentType: pathname.endsWith('.wasm') ? 'application/wasm' : 'application/octet-stream',
    };
  if (protocol !== 'data:')
    throw new TypeError(
      `A scene has no network, and cannot fetch ${href}. Import the file as an asset.`,
    );
  const [, contentType = '', base64, body = ''] =
    /^data:([^,]*?)(;base64)?,(.*)$/s.exec(href) ?? [];
  return {
    contentType,
    inline: { text: decodeURIComponent(body), isBase64: base64 !== undefined },
  };
}
