/** Two words of the engine's memory, below its own data: the steps taken so far, and where a script's C stack begins. */
export const STEPS_ADDRESS = 16
export const STACK_ADDRESS = 20

const HEADER_BYTES = 8
const SECTION = { imports: 2, globals: 6, exports: 7, code: 10 }
const OP = {
  unreachable: 0x00,
  loop: 0x03,
  if: 0x04,
  end: 0x0b,
  branchTable: 0x0e,
  call: 0x10,
  globalGet: 0x23,
  globalSet: 0x24,
  load: 0x28,
  store: 0x36,
  constant: 0x41,
  isGreater: 0x4b,
  add: 0x6a,
  shiftRight: 0x76,
  extended: 0xfc,
}
const MEMORY_COPY = 10
const MEMORY_FILL = 11
const NO_RESULT = 0x40
const MUTABLE_I32 = [0x7f, 1]
const STACK_POINTER = 0
const BYTES_PER_STEP_LOG2 = 5

class Reader {
  at = 0
  readonly bytes: Uint8Array

  constructor(bytes: Uint8Array) {
    this.bytes = bytes
  }

  get isDone(): boolean {
    return this.at >= this.bytes.length
  }

  /** LEB128. */
  number(): number {
    const byte = this.bytes[this.at++]!
    return byte < 128 ? byte : byte - 128 + 128 * this.number()
  }

  skipNumbers(count: number): void {
    for (let left = count; left > 0; left--) this.number()
  }

  take(length = this.bytes.length - this.at): Uint8Array {
    return this.bytes.subarray(this.at, (this.at += length))
  }
}

/** LEB128, in a form that reads the same signed or unsigned. */
function encode(number: number): number[] {
  return number < 64 ? [number] : [(number & 127) | 128, ...encode(number >>> 7)]
}

const sized = (bytes: number[]): number[] => encode(bytes.length).concat(bytes)
const constant = (value: number): number[] => [OP.constant, ...encode(value)]
const load = (address: number): number[] => [...constant(0), OP.load, 2, address]

function addSteps(amount: number[]): number[] {
  return [...constant(0), ...load(STEPS_ADDRESS), ...amount, OP.add, OP.store, 2, STEPS_ADDRESS]
}

/** Passes over an instruction's operands. It knows the instructions that the pinned engine is built from. */
function skipOperands(reader: Reader, op: number): void {
  if (op === OP.branchTable) reader.skipNumbers(reader.number() + 1)
  else if (op === 0x43 || op === 0x44) reader.take(op === 0x43 ? 4 : 8)
  else if (op === 0x11 || (op >= 0x28 && op <= 0x3e)) reader.skipNumbers(2)
  else if ([0x02, 0x03, 0x04, 0x0c, 0x0d, 0x10].includes(op) || (op >= 0x20 && op <= 0x42)) reader.number()
  else if (op === OP.extended) {
    const kind = reader.number()
    reader.skipNumbers(kind === MEMORY_COPY ? 2 : kind === MEMORY_FILL ? 1 : 0)
  }
}

function meterFunction(
  body: Reader,
  prologue: number[],
  atLoop: number[],
  atCopy: number[],
  growHeap: number,
): number[] {
  body.skipNumbers(2 * body.number())
  const out = [...body.bytes.subarray(0, body.at), ...prologue]
  while (!body.isDone) {
    const from = body.at
    const op = body.bytes[body.at++]!
    if (op === OP.extended && body.bytes[body.at]! >= MEMORY_COPY) out.push(...atCopy)
    skipOperands(body, op)
    // The heap cannot grow, and the engine would print a complaint before it gave up.
    if (op === OP.call && body.at === from + 2 && body.bytes[from + 1] === growHeap) out.push(OP.unreachable)
    else for (let at = from; at < body.at; at++) out.push(body.bytes[at]!)
    if (op === OP.loop) out.push(...atLoop)
  }
  return out
}

/** The engine imports only functions. */
function importNames(imports: Reader): string[] {
  return Array.from({ length: imports.number() }, () => {
    imports.take(imports.number())
    const name = String.fromCharCode(...imports.take(imports.number()))
    imports.skipNumbers(2)
    return name
  })
}

function findExport(exports: Reader, name: string): number {
  for (let left = exports.number(); left > 0; left--) {
    const found = String.fromCharCode(...exports.take(exports.number()))
    exports.take(1)
    const index = exports.number()
    if (found === name) return index
  }
  throw new Error(`The Lua engine does not export ${name}`)
}

/**
 * Rewrites the engine's WebAssembly so that it counts a step for each turn of any loop and for bytes copied, and traps
 * past `mostSteps`. Lua's own hook does not run inside a pattern match, and a script can catch its error; a trap stops
 * anything, at the same point on every machine. A trap also strands the C stack, so `entry` sets that up anew.
 */
export function meter(binary: Uint8Array, entry: string, mostSteps: number): Uint8Array {
  const sections = new Map<number, Uint8Array | number[]>()
  const file = new Reader(binary.subarray(HEADER_BYTES))
  while (!file.isDone) sections.set(file.number(), file.take(file.number()))
  const open = (id: number): Reader => new Reader(sections.get(id) as Uint8Array)

  const globals = open(SECTION.globals)
  const scratch = globals.number()
  sections.set(SECTION.globals, [scratch + 1, ...globals.take(), ...MUTABLE_I32, ...constant(0), OP.end])

  const isSpent = [...load(STEPS_ADDRESS), ...constant(mostSteps), OP.isGreater]
  const atLoop = [...addSteps(constant(1)), ...isSpent, OP.if, NO_RESULT, OP.unreachable, OP.end]
  const length = [OP.globalGet, scratch]
  const copySteps = [...length, ...constant(BYTES_PER_STEP_LOG2), OP.shiftRight]
  const atCopy = [OP.globalSet, scratch, ...addSteps(copySteps), ...length]
  const atEntry = [...load(STACK_ADDRESS), OP.globalSet, STACK_POINTER]

  const imports = importNames(open(SECTION.imports))
  const entryIndex = findExport(open(SECTION.exports), entry) - imports.length
  const code = open(SECTION.code)
  const bodies = Array.from({ length: code.number() }, (_, index) =>
    sized(
      meterFunction(
        new Reader(code.take(code.number())),
        index === entryIndex ? atEntry : [],
        atLoop,
        atCopy,
        imports.indexOf('emscripten_resize_heap'),
      ),
    ),
  )
  sections.set(SECTION.code, encode(bodies.length).concat(...bodies))

  const parts = [...sections].map(([id, content]) => [id].concat(sized([...content])))
  return Uint8Array.from([...binary.subarray(0, HEADER_BYTES)].concat(...parts))
}
