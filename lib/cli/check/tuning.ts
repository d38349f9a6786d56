import { setFlagsFromString } from 'node:v8';
import { allowLittleGarbage } from '@/lib/platform/heap';

/** Fewer bytes are read before V8's optimising compiler has paid for itself, and a process waits for it to finish. */
const SMALL = 300_000;
/** Up to here it pays only for the hottest functions. */
const MEDIUM = 3_000_000;
const LARGE = 30_000_000;

/** Sets V8 up for a process that reads so many bytes and ends. */
export function tuneFor(size: number): void {
  // Once a flag has changed, Node can't use the bytecode of its own modules, such as those behind a pipe.
  void process.stdout;
  // Inlining as much as V8 does by default costs a run of a few seconds more than it saves.
  setFlagsFromString(size < SMALL ? '--no-opt' : '--max-inlined-bytecode-size-cumulative=300');
  if (size < MEDIUM) setFlagsFromString('--interrupt-budget=500000');
  if (size < SMALL) {
    // Nearly all of a small heap is still in use when the process ends, so collecting it is wasted.
    setFlagsFromString('--no-incremental-marking');
    setFlagsFromString('--semi-space-growth-factor=16');
  }
  if (size > LARGE) allowLittleGarbage();
}
