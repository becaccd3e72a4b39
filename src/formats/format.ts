// What every reader and writer returns. Each refuses by throwing a `Failure`.
import type { Workout } from "../workout/model.ts";

export interface Reading {
  workout: Workout;
  /** Each repair, guess and loss. */
  warnings: string[];
}

export interface ReadOptions {
  /** Names the workout when the file does not. */
  filename?: string;
}

/** A spec's reader reports errors as a value, since showing them is a use of its own. */
export type SpecReading = ({ valid: true } & Reading) | { valid: false; errors: string[]; warnings: string[] };

export interface SpecOptions {
  /** Replaces the spec's FTP: percent targets follow it and watt targets stay. */
  ftp?: number;
}

export interface Written<Body = string> {
  body: Body;
  /** Each loss, once, naming the step. */
  warnings: string[];
}

export interface WriteOptions {
  /** Gives a FIT file its identity on a device. Without it, the identity comes from the content. */
  identity?: { id: string; editedAt: Date };
}
