// JSON as people save it: with a byte-order mark, comments or trailing commas. The dashboard's editor imports this too.
import { printParseErrorCode, visit } from "jsonc-parser";
import { Failure } from "../shared/failure.ts";
import { nestsDeeperThan } from "../shared/json.ts";
import { LIMITS } from "../shared/limits.ts";

const REASONS: Partial<Record<ReturnType<typeof printParseErrorCode>, string>> = {
  InvalidSymbol: "this is not JSON; keys and text go in straight double quotes",
  InvalidNumberFormat: "this number is malformed",
  UnexpectedEndOfNumber: "this number is malformed",
  PropertyNameExpected: "a key in double quotes should come here",
  ValueExpected: "a value should come here",
  ColonExpected: "a colon is missing before this",
  CommaExpected: "a comma is missing before this",
  CloseBraceExpected: "a closing } is missing",
  CloseBracketExpected: "a closing ] is missing",
  EndOfFileExpected: "there is more after the end of the JSON",
  UnexpectedEndOfComment: "this comment is never closed",
  UnexpectedEndOfString: "this text has no closing quote on its line",
  InvalidUnicode: "a \\u escape in this text needs four hex digits",
  InvalidEscapeCharacter: "a backslash in this text must be doubled",
  InvalidCharacter: "this text holds a raw tab or control character; escape it",
};
const TOO_DEEP = `objects and lists nest more than ${LIMITS.jsonDepth} deep, which is the limit`;

/** Refuses with a `Failure` whose details are the fault's `line` and `column`, from 1, and its `offset` in `text`. */
export function parseLenientJson(text: string): unknown {
  try {
    const value: unknown = JSON.parse(text);
    if (!nestsDeeperThan(value, LIMITS.jsonDepth)) return value;
  } catch {
    // The slower parser either forgives the fault or says where it is.
  }
  return JSON.parse(toStrictJson(text));
}

function toStrictJson(original: string): string {
  // Spaces take their place, so that offsets stay true. Inside text, a no-break space is the author's own.
  const text = original.replace(/^\ufeff/, " ").replace(/^[ \t]*\u00a0[ \t\u00a0]*/gm, (run) => " ".repeat(run.length));
  const parts: string[] = [];
  let depth = 0;
  const copy = (_: unknown, offset: number, length: number): void => {
    parts.push(text.slice(offset, offset + length));
  };
  const open = (offset: number, length: number, line: number, column: number): void => {
    if (++depth > LIMITS.jsonDepth) throw syntaxFailure(TOO_DEEP, offset, line, column);
    copy(null, offset, length);
  };
  const close = (offset: number, length: number): void => {
    depth--;
    if (parts.at(-1) === ",") parts.pop();
    copy(null, offset, length);
  };
  visit(
    text,
    {
      onObjectBegin: open,
      onArrayBegin: open,
      onObjectEnd: close,
      onArrayEnd: close,
      onObjectProperty: copy,
      onLiteralValue: copy,
      onSeparator: copy,
      onError: (code, offset, length, line, column) => {
        const reason = REASONS[printParseErrorCode(code)] ?? "this is not JSON";
        const endsEarly = depth > 0 && text.slice(offset + length).trim() === "" && !/[}\]]/.test(text.charAt(offset));
        throw syntaxFailure(endsEarly ? `${reason}; the text may have been cut short` : reason, offset, line, column);
      },
    },
    { allowTrailingComma: true },
  );
  return parts.join("");
}

function syntaxFailure(reason: string, offset: number, lineIndex: number, columnIndex: number): Failure {
  const [line, column] = [lineIndex + 1, columnIndex + 1];
  const finding = `line ${line}, column ${column}: ${reason}`;
  return new Failure("bad_input", `Invalid JSON at ${finding}.`, [finding], { line, column, offset });
}
