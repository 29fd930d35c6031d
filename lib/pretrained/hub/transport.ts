import { OutscopeError } from '../../errors.js';

export interface Transport {
  readonly fetch: typeof fetch;
  close(): Promise<void>;
}

/** Connections that follow HTTPS_PROXY, HTTP_PROXY and NO_PROXY, as Node's own `fetch` does not. */
export async function openTransport(): Promise<Transport> {
  const undici = await import('undici');
  try {
    const dispatcher = new undici.EnvHttpProxyAgent();
    const send: typeof undici.fetch = (url, init) => undici.fetch(url, { ...init, dispatcher });
    return { fetch: send as unknown as typeof fetch, close: () => dispatcher.destroy() };
  } catch {
    // The cause is left out, since it would repeat the address with any password in it.
    const message = 'HTTPS_PROXY and HTTP_PROXY must be http:// or https:// addresses';
    throw new OutscopeError('INVALID_ARGUMENT', message);
  }
}
