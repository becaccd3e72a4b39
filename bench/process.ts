// What Linux reports of a workerd process.
import { existsSync, readdirSync, readFileSync } from "node:fs";

export const HAS_PROC = existsSync("/proc/self/schedstat");

const read = (path: string): string => readFileSync(`/proc/${path}`, "utf8");

/** Every workerd process below `ancestor`. */
export function workerdsUnder(ancestor: number): number[] {
  const processes = readdirSync("/proc").flatMap((pid) => {
    try {
      const [, name, parent] = /\((.*)\) \S (\d+)/.exec(read(`${pid}/stat`)) ?? [];
      return [{ pid: Number(pid), name, parent: Number(parent) }];
    } catch {
      // Not a process, or one that has just ended.
      return [];
    }
  });
  const below = (parent: number): number[] =>
    processes
      .filter((child) => child.parent === parent)
      .flatMap(({ pid, name }) => (name === "workerd" ? [pid] : below(pid)));
  return below(ancestor);
}

/** Time on a CPU, user and system, over all of its threads. */
export function cpuMs(pid: number): number {
  const threads = readdirSync(`/proc/${pid}/task`);
  return (
    threads.reduce((total, thread) => total + Number.parseInt(read(`${pid}/task/${thread}/schedstat`), 10), 0) / 1e6
  );
}

export function residentMiB(pid: number): number {
  return Number(/VmRSS:\s+(\d+)/.exec(read(`${pid}/status`))?.[1]) / 1024;
}
