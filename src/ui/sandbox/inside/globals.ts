/** The language itself, and what only computes. A browser's other globals go, also those that it gains in future. */
const KEPT = new Set(
  `globalThis self undefined NaN Infinity eval isFinite isNaN parseFloat parseInt escape unescape
  decodeURI decodeURIComponent encodeURI encodeURIComponent atob btoa structuredClone
  Object Function Boolean Symbol Number BigInt Math Date Temporal String RegExp Array Map Set WeakMap WeakSet WeakRef
  FinalizationRegistry JSON Promise Reflect Proxy Intl Iterator DisposableStack AsyncDisposableStack
  Error AggregateError EvalError RangeError ReferenceError SuppressedError SyntaxError TypeError URIError DOMException
  ArrayBuffer DataView Int8Array Uint8Array Uint8ClampedArray Int16Array Uint16Array Int32Array Uint32Array
  BigInt64Array BigUint64Array Float16Array Float32Array Float64Array
  TextEncoder TextDecoder URL URLSearchParams AbortController AbortSignal Event EventTarget CustomEvent
  Headers FormData ReadableStream WritableStream TransformStream Atomics queueMicrotask performance crypto console Buffer
  constructor addEventListener removeEventListener`.split(/\s+/),
)

/**
 * The frame's policy and origin are what keep a program in. This is a second wall, and it takes away what those allow:
 * more workers, real timers, messages to the frame, and memory that nobody counts. A worker has no other realm to get them back from.
 */
export function removeGlobals(): void {
  for (
    let holder: object = self;
    holder !== Object.prototype;
    holder = Object.getPrototypeOf(holder) as object
  )
    for (const name of Object.getOwnPropertyNames(holder))
      if (!KEPT.has(name)) Reflect.deleteProperty(holder, name)
  // The browser keeps what is printed. A process has a console of its own, which writes to the trace.
  for (const name of Object.keys(console)) Reflect.set(console, name, () => {})
}
