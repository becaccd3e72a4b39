// JSON as the editor holds it: laid out one step a line, and edited and searched in place.
import { applyEdits, findNodeAtLocation, modify, parseTree } from "jsonc-parser";
import { parseLenientJson } from "../../formats/json.ts";
import { isObject, type JsonObject } from "../../shared/json.ts";

/** Blanks the fence around a code block copied from a chat, keeping every offset. */
export function unfenced(source: string): string {
  return source.replace(/^[ \t]*```\w*/gm, (fence) => " ".repeat(fence.length));
}

/** It opens with a brace, a list of objects or a comment, and is not text whose prose happens to open so. */
export function looksLikeJson(source: string): boolean {
  if (!/^\s*(?:\{|\[\s*[{\]]|\/[/*])/.test(unfenced(source))) return false;
  return /"(?:blocks|steps)"/.test(source) || !/^- /m.test(source);
}

export function objectIn(source: string): JsonObject | null {
  try {
    const value = parseLenientJson(unfenced(source));
    return isObject(value) ? value : null;
  } catch {
    return null;
  }
}

const LINE_WIDTH = 57;

export function layOut(value: unknown, indent = ""): string {
  const deeper = `${indent}  `;
  if (Array.isArray(value)) {
    if (!value.some(isObject)) return `[${value.map((item) => layOut(item)).join(", ")}]`;
    return `[\n${value.map((item) => deeper + layOut(item, deeper)).join(",\n")}\n${indent}]`;
  }
  if (!isObject(value)) return JSON.stringify(value);
  const isRoot = indent === "";
  const members = Object.entries(value).map(
    ([key, member]) => `${JSON.stringify(key)}: ${layOut(member, isRoot ? deeper : indent)}`,
  );
  return isRoot ? `{\n${deeper}${members.join(`,\n${deeper}`)}\n}` : `{ ${filled(members, deeper)} }`;
}

/** As many members to a line as fit in the editor. */
function filled(members: string[], indent: string): string {
  const lines: string[] = [];
  for (const member of members) {
    const last = lines.at(-1);
    const fits = last !== undefined && `${indent}${last}, ${member.split("\n", 1)[0]}`.length <= LINE_WIDTH;
    lines.push(fits ? `${lines.pop()}, ${member}` : member);
  }
  return lines.join(`,\n${indent}`);
}

/** Sets one top-level key, or removes it for undefined, and leaves the rest as it was typed. */
export function withKey(source: string, key: string, value: unknown): string {
  let plain = unfenced(source);
  // Of a key that is written twice, the first would be edited and the last would count.
  const copies = parseTree(plain)?.children?.filter(({ children }) => children?.[0]?.value === key).length ?? 0;
  for (let left = copies; left > 1; left--) plain = applyEdits(plain, modify(plain, [key], undefined, {}));
  const edits = modify(plain, [key], value, { getInsertionIndex: () => 0 });
  const isNew = edits.length === 1 && edits[0]?.length === 0;
  return applyEdits(plain, isNew ? edits.map((edit) => ({ ...edit, content: `\n  ${edit.content}` })) : edits);
}

/** `blocks[1].power_w` as its keys and indexes. */
export function pathParts(path: string): (string | number)[] {
  return (path.match(/\w+/g) ?? []).map((part) => (/^\d+$/.test(part) ? Number(part) : part));
}

/** Finds the line, from 1, of as much of a path as the source has. */
export function lineFinder(source: string): (path: (string | number)[]) => number {
  const root = parseTree(unfenced(source), [], { allowTrailingComma: true });
  return (path) => {
    let node = root;
    for (const part of path) {
      const child = node && findNodeAtLocation(node, [part]);
      if (!child) break;
      node = child;
    }
    return source.slice(0, node?.offset ?? 0).split("\n").length;
  };
}
