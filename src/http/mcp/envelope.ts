// What a POST holds, and which era of the protocol it speaks. Whatever this throws is answered with HTTP 400.
import {
  ErrorCode,
  isJSONRPCRequest,
  type JSONRPCRequest,
  SUPPORTED_PROTOCOL_VERSIONS,
} from "@modelcontextprotocol/sdk/types.js";
import { fromBase64 } from "../../shared/bytes.ts";
import { isObject, type JsonObject, quote } from "../../shared/json.ts";
import { LIMITS } from "../../shared/limits.ts";
import { RpcError } from "../../tools/mcp-methods.ts";

/** The revision with no handshake, in which every request says who is asking. */
export const MODERN_VERSION = "2026-07-28";
export const VERSIONS = [MODERN_VERSION, ...SUPPORTED_PROTOCOL_VERSIONS];

const VERSION_KEY = "io.modelcontextprotocol/protocolVersion";
const CAPABILITIES_KEY = "io.modelcontextprotocol/clientCapabilities";

const HEADER_MISMATCH = -32020;
const UNSUPPORTED_VERSION = -32022;

/** The parameter that the `Mcp-Name` header repeats. */
const NAMED_BY = new Map([
  ["tools/call", "name"],
  ["prompts/get", "name"],
  ["resources/read", "uri"],
]);

export interface Envelope {
  /** Those that want an answer. With no state, there is nothing to do about a notification. */
  requests: JSONRPCRequest[];
  isBatch: boolean;
  isModern: boolean;
}

export function readEnvelope(body: unknown, headers: Headers): Envelope {
  const isBatch = Array.isArray(body);
  const messages: unknown[] = isBatch ? body : [body];
  if (messages.length === 0 || messages.length > LIMITS.batchCalls) {
    throw malformed(`A batch holds 1 to ${LIMITS.batchCalls} calls, and this one has ${messages.length}.`);
  }
  const requests = messages.flatMap((message) => requestIn(message) ?? []);
  const header = headers.get("MCP-Protocol-Version") || null;
  if (header !== null) requireKnown(header);

  const isModern = requests.some((request) => speaksModern(request, header));
  if (isModern && isBatch) throw malformed(`Protocol ${MODERN_VERSION} has no batches; send one request at a time.`);
  if (isModern && requests[0]) checkModern(requests[0], headers);
  return { requests, isBatch, isModern };
}

function malformed(message: string): RpcError {
  return new RpcError(ErrorCode.InvalidRequest, message);
}

/** Null for a notification or a response. Members that JSON-RPC does not define are dropped, as is a null `params`. */
function requestIn(message: unknown): JSONRPCRequest | null {
  if (!isObject(message) || message.jsonrpc !== "2.0") {
    throw malformed('Send JSON-RPC, such as {"jsonrpc": "2.0", "id": 1, "method": "tools/list"}.');
  }
  const { jsonrpc, id, method, params } = message;
  if (method === undefined && ("result" in message || "error" in message)) return null;
  if (typeof method !== "string") throw malformed("method: must be text");
  if (id === undefined) return null;
  if (typeof id !== "string" && !Number.isSafeInteger(id)) throw malformed("id: must be text or a whole number");
  const request = { jsonrpc, id, method, params: params ?? {} };
  if (isJSONRPCRequest(request)) return request;
  throw new RpcError(ErrorCode.InvalidParams, "params: must be an object, with a well-formed _meta if it has one");
}

function requireKnown(requested: string): void {
  if (VERSIONS.includes(requested)) return;
  const message = `Protocol version ${quote(requested)} is not supported.`;
  throw new RpcError(UNSUPPORTED_VERSION, message, { supported: VERSIONS, requested });
}

function metaOf({ params }: JSONRPCRequest): JsonObject {
  return params?._meta ?? {};
}

/** `initialize` belongs to the handshake era whatever its header says, since a client falling back may keep that. */
function speaksModern(request: JSONRPCRequest, header: string | null): boolean {
  const claimed = metaOf(request)[VERSION_KEY];
  if (typeof claimed === "string") requireKnown(claimed);
  if (claimed === MODERN_VERSION || request.method === "server/discover") return true;
  return header === MODERN_VERSION && request.method !== "initialize";
}

function checkModern(request: JSONRPCRequest, headers: Headers): void {
  const meta = metaOf(request);
  const version = meta[VERSION_KEY];
  if (typeof version !== "string") throw lacking(VERSION_KEY);
  if (!isObject(meta[CAPABILITIES_KEY])) throw lacking(CAPABILITIES_KEY);

  // Claude has been reported to send a 2025-11-25 header over a modern body. In that one case the body decides.
  const isKnownSlip = version === MODERN_VERSION && headers.get("MCP-Protocol-Version") === "2025-11-25";
  const name = request.params?.[NAMED_BY.get(request.method) ?? ""];
  const expected = {
    "MCP-Protocol-Version": isKnownSlip ? undefined : version,
    "Mcp-Method": request.method,
    "Mcp-Name": name,
  };
  for (const [header, value] of Object.entries(expected)) {
    const sent = headers.get(header);
    if (typeof value !== "string" || (sent === null ? isKnownSlip : unwrapped(sent) === value)) continue;
    throw new RpcError(HEADER_MISMATCH, `The header ${header} must be ${quote(value)}, as in the body.`);
  }
}

function lacking(key: string): RpcError {
  return new RpcError(ErrorCode.InvalidParams, `params._meta["${key}"]: is required in protocol ${MODERN_VERSION}`);
}

/** A value that a header cannot hold comes as `=?base64?…?=`. */
function unwrapped(header: string): string | null {
  const base64 = /^=\?base64\?(.*)\?=$/.exec(header)?.[1];
  if (base64 === undefined) return header;
  const bytes = fromBase64(base64);
  return bytes && new TextDecoder().decode(bytes);
}
