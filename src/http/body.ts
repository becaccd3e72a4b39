import { badInput, Failure } from "../shared/failure.ts";
import { checkJsonDepth } from "../shared/json.ts";
import { LIMITS, MIB } from "../shared/limits.ts";

/** The body, counted as it arrives, since a sender need not declare its length. */
export async function readBytes(request: Request): Promise<Uint8Array> {
  const declared = request.headers.get("Content-Length");
  if (Number(declared) > LIMITS.requestBytes) throw tooLarge();
  if (declared !== null && !request.headers.has("Transfer-Encoding")) {
    const bytes = new Uint8Array(await request.arrayBuffer());
    if (bytes.length > LIMITS.requestBytes) throw tooLarge();
    return bytes;
  }
  const chunks: Uint8Array[] = [];
  let length = 0;
  for await (const chunk of request.body?.values({ preventCancel: true }) ?? []) {
    length += chunk.length;
    if (length > LIMITS.requestBytes) throw tooLarge();
    chunks.push(chunk);
  }
  return new Uint8Array(await new Blob(chunks).arrayBuffer());
}

const decoder = new TextDecoder();

/** JSON whatever the content type, since `curl -d` calls it a form. Undefined for an empty body. */
export async function readJson(request: Request): Promise<unknown> {
  const text = decoder.decode(await readBytes(request));
  if (text.trim() === "") return undefined;
  let value: unknown;
  try {
    value = JSON.parse(text);
  } catch (error) {
    const reason = error instanceof Error ? error.message : "unreadable";
    throw badInput("The request body is not valid JSON.", [`body: ${reason}`]);
  }
  checkJsonDepth(value);
  return value;
}

const MOST_DISCARDED = 16 * MIB;
const DISCARD_MS = 250;

/**
 * Reads what is left of a body that was refused or never needed. Otherwise the connection is reset, and the client may
 * lose this reply or its next request. A sender that stalls or never stops is not waited for.
 */
export async function discardUnread(request: Request): Promise<void> {
  if (!request.body || request.body.locked) return;
  const reader = request.body.getReader();
  const giveUp = (): Promise<void> => reader.cancel().catch(() => {});
  const timer = setTimeout(giveUp, DISCARD_MS);
  try {
    for (let discarded = 0; discarded < MOST_DISCARDED; ) {
      const { done, value } = await reader.read();
      if (done) return;
      discarded += value.length;
    }
    await giveUp();
  } catch {
    // The sender has gone, which leaves nothing to read.
  } finally {
    clearTimeout(timer);
  }
}

function tooLarge(): Failure {
  return new Failure("too_large", `The request body is over the limit of ${LIMITS.requestBytes / MIB} MiB.`);
}
