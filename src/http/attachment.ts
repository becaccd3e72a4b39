import type { AppContext } from "./env.ts";

export interface Attachment {
  /** Already safe for a header, as `fileStem` makes it. */
  filename: string;
  contentType: string;
  body: string | Uint8Array;
  warnings: string[];
}

/** Proxies and clients refuse a reply whose headers pass 8 or 16 KiB. */
const LONGEST_HEADER = 6000;

/** A file to download. `X-Warnings` holds its warnings as a JSON list, escaped to ASCII. */
export function attachment(c: AppContext, { filename, contentType, body, warnings }: Attachment): Response {
  return c.newResponse(body as string | Uint8Array<ArrayBuffer>, 200, {
    "Content-Type": contentType,
    "Content-Disposition": `attachment; filename="${filename}"`,
    "X-Warnings": warningsHeader(warnings),
  });
}

function warningsHeader(warnings: string[]): string {
  const listed: string[] = [];
  let length = 0;
  for (const warning of warnings) {
    const text = JSON.stringify(warning).replace(
      /[^ -~]/g,
      (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`,
    );
    length += text.length + 1;
    if (length > LONGEST_HEADER) break;
    listed.push(text);
  }
  const unlisted = warnings.length - listed.length;
  if (unlisted > 0) listed.push(`"${unlisted} more warnings do not fit in a header; the tools list them all"`);
  return `[${listed.join(",")}]`;
}
