import { XMLParser } from "fast-xml-parser";
import { badInput } from "../../shared/failure.ts";
import type { Losses } from "../../workout/findings.ts";
import { OTHER_SPELLINGS } from "./names.ts";
import { type Place, repairXml } from "./repair.ts";

export interface Element {
  place: Place;
  /** By lower-case name. Blank ones are left out. */
  attributes: Map<string, string>;
  text: string;
}

interface ParsedNode {
  e: { "#text"?: string }[];
  ":@"?: Record<string, string>;
}

// The prefix keeps an attribute called "constructor" an ordinary key.
const PREFIX = "@";
const OPTIONS = {
  preserveOrder: true,
  ignoreAttributes: false,
  attributeNamePrefix: PREFIX,
  parseTagValue: false,
  jPath: false,
  // Leaves each value as text, without the parser's slow attempt to make more of it.
  attributeValueProcessor: (): undefined => undefined,
};
const parser = new XMLParser({ ...OPTIONS, htmlEntities: true });
// Most files hold no entity, and looking for them is slow.
const plainParser = new XMLParser({ ...OPTIONS, processEntities: false });

/** Every element of a .zwo in file order, however they were nested. */
export function readElements(text: string, losses: Losses): { elements: Element[]; isComplete: boolean } {
  const { xml, places, isComplete } = repairXml(text, losses);
  const nodes = parse(xml);
  const names = new Map<string, string>();
  const elements = places.map((place, index): Element => {
    const node = nodes[index] as ParsedNode;
    return { place, attributes: attributesOf(node, place, names, losses), text: node.e[0]?.["#text"] ?? "" };
  });
  return { elements, isComplete };
}

function parse(xml: string): ParsedNode[] {
  try {
    return (xml.includes("&") ? parser : plainParser).parse(xml);
  } catch (error) {
    throw badInput(`This XML could not be read, even after repair: ${(error as Error).message.slice(0, 100)}`);
  }
}

/** `names` keeps the usual name of each key met so far, since a file repeats a few many times. */
function attributesOf(
  node: ParsedNode,
  { source, path }: Place,
  names: Map<string, string>,
  losses: Losses,
): Map<string, string> {
  const attributes = new Map<string, string>();
  const parsed = node[":@"];
  for (const key in parsed) {
    const value = parsed[key];
    if (!names.has(key)) names.set(key, usualName(key));
    if (value) attributes.set(names.get(key) as string, value);
  }
  // The parser keeps the last of two attributes with one name, and does not say so.
  if (attributes.size < countOf("=", source) && hasTwin(source)) {
    losses.add(path, "an attribute is given twice, and the last value was used");
  }
  return attributes;
}

function usualName(key: string): string {
  const name = key.slice(PREFIX.length).toLowerCase();
  return OTHER_SPELLINGS.get(name) ?? name;
}

function countOf(char: string, text: string): number {
  let count = 0;
  for (let index = text.indexOf(char); index >= 0; index = text.indexOf(char, index + 1)) count++;
  return count;
}

function hasTwin(source: string): boolean {
  const names =
    source
      .replace(/"[^"]*"|'[^']*'/g, "")
      .toLowerCase()
      .match(/[^\s=]+/g) ?? [];
  return new Set(names).size < names.length;
}
