import { messageOf, OutscopeError } from '../../errors.js';
import { message, option } from '../../message.js';
import { printable } from '../../text/quote.js';
import { type PretrainedOptions, unavailable } from '../files.js';
import { askedSeconds, HubFailure, withRetries } from './retry.js';
import { accessToken, endpoint, hubCache, offlineSetting, stallSeconds } from './settings.js';
import { openTransport } from './transport.js';

/** What the functions of @huggingface/hub need to reach the hub. */
export interface Connection {
  readonly hubUrl: string;
  readonly fetch: typeof fetch;
}

/** How work steers the try that it is part of. */
export interface Attempt {
  /** Ends the work with an error that is no fault of the network's. */
  readonly fail: (reason: unknown) => void;
  /** Says that something was gained which the next try need not repeat. */
  readonly advanced: () => void;
}

type Work<T> = (connection: Connection, attempt: Attempt) => Promise<T>;

/** A connection was made and then lost. A machine that is offline gives other codes. */
const DROPPED = ['ECONNRESET', 'EPIPE', 'UND_ERR_SOCKET'];

function unreachable(source: string, reason: string, cause?: unknown): OutscopeError {
  const problem = `it is not a folder, the cache lacks some or all of its files, and ${reason}`;
  const vectors = option('vectors');
  return unavailable(source, problem, cause, [
    message`. To work offline, give a local folder as ${option('encoder')} (the BiLSTM's: ${vectors}), `,
    `copy ${printable(hubCache())} from a machine that has the model, `,
    message`or train the BiLSTM with ${option('preset')} set to fast and ${vectors} to none or a vectors file`,
  ]);
}

function refusal(
  source: string,
  host: string,
  { status, headers }: Response,
  isTokenRefused: boolean,
): Error {
  const code = headers.get('x-error-code');
  const aside = isTokenRefused ? ` (${host} refused the token that is set or stored)` : '';
  if (code === 'GatedRepo') {
    return unavailable(source, `it is gated; accept its terms on ${host} and set HF_TOKEN${aside}`);
  }
  if (code === 'RevisionNotFound') return unavailable(source, `${host} has no such revision of it`);
  // The hub answers alike for a model that is private and one that does not exist.
  if ([401, 403, 404].includes(status)) {
    const problem =
      `there is no such folder, and ${host} has no such model (HTTP ${status}); ` +
      `check the spelling or, if the model is private, HF_TOKEN${aside}`;
    return unavailable(source, problem);
  }
  const isBusy = status === 408 || status === 429 || status >= 500;
  const retryAfter = isBusy ? askedSeconds(headers) : undefined;
  return new HubFailure(`${host} answered with HTTP ${status}`, { retryAfter });
}

/**
 * Runs requests for the encoder `source`, with the token and a stall timeout, and words failures.
 * `work` is run again after a failure that may pass.
 */
export async function askHub<T>(
  source: string,
  options: PretrainedOptions,
  work: Work<T>,
): Promise<T> {
  const { signal } = options;
  signal?.throwIfAborted();
  const offline = offlineSetting();
  if (offline) throw unreachable(source, `${offline} is set`);
  const hubUrl = endpoint();
  const { host, origin } = new URL(hubUrl);
  const token = await accessToken();
  const seconds = stallSeconds();
  let isTokenRefused = false;
  let hasAnswered = false;

  function broken(error: unknown): HubFailure {
    const reason = (error as Error | undefined)?.cause ?? error;
    const code = (reason as NodeJS.ErrnoException | undefined)?.code;
    const mayPass = code !== undefined && (hasAnswered || DROPPED.includes(code));
    const failure = `the request to ${host} failed (${code ?? messageOf(reason)})`;
    return new HubFailure(failure, { cause: error, retryAfter: mayPass ? 0 : undefined });
  }

  async function attempt(advanced: () => void): Promise<T> {
    const transport = await openTransport();
    // Its reason is the first failure, which the library's streams would reduce to a string.
    const stop = new AbortController();
    const stopped = signal ? AbortSignal.any([signal, stop.signal]) : stop.signal;
    const stall = setTimeout(
      () => stop.abort(new HubFailure(`${host} sent nothing for ${seconds} s`, { retryAfter: 0 })),
      1000 * seconds,
    );

    const send: typeof fetch = async (url, init) => {
      const headers = new Headers(init?.headers);
      const hasToken = token && !isTokenRefused && new URL(new Request(url).url).origin === origin;
      if (hasToken) headers.set('authorization', `Bearer ${token}`);
      const response = await transport.fetch(url, { ...init, headers, signal: stopped });
      hasAnswered = true;
      // The hub refuses a stale token even for a model that needs none.
      if (hasToken && response.status === 401) {
        isTokenRefused = true;
        return send(url, init);
      }
      if (!response.ok) stop.abort(refusal(source, host, response, isTokenRefused));
      stopped.throwIfAborted();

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
      return await work({ hubUrl, fetch: send }, { fail: (why) => stop.abort(why), advanced });
    } catch (error) {
      stopped.throwIfAborted();
      throw error instanceof OutscopeError || error instanceof HubFailure ? error : broken(error);
    } finally {
      clearTimeout(stall);
      stop.abort();
      await transport.close();
    }
  }

  return withRetries(options, attempt).catch((error: unknown) => {
    throw error instanceof HubFailure ? unreachable(source, error.message, error.cause) : error;
  });
}
