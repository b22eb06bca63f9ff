interface Options {
  instantiateWasm(imports: WebAssembly.Imports, done: (instance: WebAssembly.Instance) => void): void
}

interface Exports {
  readonly memory: WebAssembly.Memory
  readonly __indirect_function_table: WebAssembly.Table
  readonly __wasm_call_ctors: () => void
  readonly emscripten_stack_get_current: () => number
  readonly _emscripten_stack_restore: (pointer: number) => void
  readonly setThrew: (threw: number, value: number) => void
}

/** Each ends the script: a broken assertion, or memory that has run out. */
const FATAL = ['__assert_fail', '_abort_js', 'emscripten_resize_heap']
/** C's library asks for these, but Redis 7.0 gives a script no way to reach a file or a clock. */
const UNREACHABLE = [
  ...['openat', 'fcntl64', 'ioctl', 'dup3'].map((name) => `__syscall_${name}`),
  ...['read', 'write', 'seek', 'close'].map((name) => `fd_${name}`),
  'clock_time_get',
]
const LONG_JUMP = Symbol('longjmp')

/** In the site, this starts the engine's WebAssembly in place of Emscripten's loader, most of which is a file system. */
export default async function startModule(options: Options): Promise<object> {
  const env: WebAssembly.ModuleImports = {
    // Lua raises its errors with `longjmp`. Emscripten makes that a JavaScript exception, caught around each call.
    _emscripten_throw_longjmp() {
      throw LONG_JUMP
    },
    exit(status: number) {
      throw new Error(`Lua exited with status ${status}`)
    },
    invoke_vii(index: number, first: number, second: number) {
      const stack = wasm.emscripten_stack_get_current()
      try {
        wasm.__indirect_function_table.get(index)(first, second)
      } catch (thrown) {
        wasm._emscripten_stack_restore(stack)
        if (thrown !== LONG_JUMP) throw thrown
        wasm.setThrew(1, 0)
      }
    },
  }
  for (const name of [...FATAL, ...UNREACHABLE]) {
    env[name] = () => {
      throw new WebAssembly.RuntimeError(`Aborted in ${name}`)
    }
  }
  const { exports } = await new Promise<WebAssembly.Instance>((done) =>
    options.instantiateWasm({ env }, done),
  )
  const wasm = exports as unknown as Exports
  wasm.__wasm_call_ctors()
  const underscored = Object.entries(exports).map(([name, value]) => [`_${name}`, value])
  return { ...Object.fromEntries(underscored), HEAPU8: new Uint8Array(wasm.memory.buffer) }
}
