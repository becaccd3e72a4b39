// A link that opens the dashboard on a spec. The spec rides in the fragment, so it never reaches a server or a log.
import { fromBase64, toBase64Url, utf8 } from "./bytes.ts";

export function shareLink(origin: string, specJson: string): string {
  return `${origin}/#spec=${toBase64Url(utf8(specJson))}`;
}

/** The JSON text in a link's `spec` parameter, or null if that is damaged. */
export function sharedSpec(parameter: string): string | null {
  const bytes = fromBase64(parameter);
  return bytes && new TextDecoder().decode(bytes);
}
