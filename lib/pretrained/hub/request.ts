import { messageOf, OutscopeError } from '../../errors.js';
import { unavailable } from '../files.js';
import { accessToken, endpoint, hubCache, isOffline, stallSeconds } from './settings.js';
import { openTransport } from './transport.js';

/** What the functions of @huggingface/hub need to reach the hub. */
export interface Connection {
  readonly hubUrl: string;
  readonly fetch: typeof fetch;
}

function unreachable(source: string, reason: string, cause?: unknown): OutscopeError {
  const problem =
    `it is not a folder, the cache lacks some or all of its files, and ${reason}. ` +
    `To work offline, give a local folder as --encoder (the BiLSTM's: --vectors), copy ${hubCache()} from a machine that ` +
    'has the model, or train the BiLSTM with --preset fast and --vectors none or a vectors file';
  return unavailable(source, problem, cause);
}

function refusal(source: string, host: string, { status, headers }: Response): OutscopeError {
  const code = headers.get('x-error-code');
  if (code === 'GatedRepo') {
    return unavailable(source, `it is gated; accept its terms on ${host} and set HF_TOKEN`);
  }
  if (code === 'RevisionNotFound') return unavailable(source, `${host} has no such revision of it`);
  // The hub answers alike for a model that is private and one that does not exist.
  if ([401, 403, 404].includes(status)) {
    const problem =
      `there is no such folder, and ${host} has no such model (HTTP ${status}); ` +
      'check the spelling or, if the model is private, HF_TOKEN';
    return unavailable(source, problem);
  }
  return unreachable(source, `${host} answered with HTTP ${status}`);
}

/**
 * Runs requests for the encoder `source`, with the token and a stall timeout, and words failures.
 * `fail` ends them with an error that is no fault of the network's.
 */
export async function askHub<T>(
  source: string,
  signal: AbortSignal | undefined,
  work: (connection: Connection, fail: (reason: unknown) => void) => Promise<T>,
): Promise<T> {
  signal?.throwIfAborted();
  if (isOffline()) throw unreachable(source, 'HF_HUB_OFFLINE is set');
  const hubUrl = endpoint();
  const { host, origin } = new URL(hubUrl);
  const token = await accessToken();
  const seconds = stallSeconds();
  const transport = await openTransport();

  // Its reason is the first failure, which the library's streams would reduce to a string.
  const stop = new AbortController();
  const stopped = signal ? AbortSignal.any([signal, stop.signal]) : stop.signal;
  const stall = setTimeout(
    () => stop.abort(unreachable(source, `${host} sent nothing for ${seconds} s`)),
    1000 * seconds,
  );
  const broken = (error: unknown): OutscopeError => {
    const reason = (error as Error | undefined)?.cause ?? error;
    const detail = (reason as NodeJS.ErrnoException | undefined)?.code ?? messageOf(reason);
    return unreachable(source, `the request to ${host} failed (${detail})`, error);
  };

  const send: typeof fetch = async (url, init) => {
    const headers = new Headers(init?.headers);
    if (token && new URL(new Request(url).url).origin === origin) {
      headers.set('authorization', `Bearer ${token}`);
    }
    const response = await transport
      .fetch(url, { ...init, headers, signal: stopped })
      .catch((error: unknown) => stop.abort(broken(error)));
    if (response?.ok === false) stop.abort(refusal(source, host, response));
    if (!response?.ok) throw stop.signal.reason;

    const watch = new TransformStream<Uint8Array, Uint8Array>({
      transform(chunk, controller) {
        stall.refresh();
        controller.enqueue(chunk);
      },
    });
    const answer = new Response(response.body?.pipeThrough(watch, { signal: stopped }), response);
    answer.headers.delete('x-hf-warning'); // The library would print it.
    return answer;
  };

  try {
    return await work({ hubUrl, fetch: send }, (reason) => stop.abort(reason));
  } catch (error) {
    stopped.throwIfAborted();
    throw error instanceof OutscopeError ? error : broken(error);
  } finally {
    clearTimeout(stall);
    stop.abort();
    await transport.close();
  }
}
