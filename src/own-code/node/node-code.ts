import { SourceMap, type SourceMapPayload, type SourceMapping } from 'node:module'
import { runInThisContext } from 'node:vm'
import type { Code, Place, UncaughtOrigin } from '../code.ts'
import type { ClientProcess } from '../process/process.ts'
import type { Bundle } from './bundle.ts'
import { standInsOf } from './stand-ins.ts'

const FILENAME = 'faultline-bundle'
const FRAMES = new RegExp(`${FILENAME}:(\\d+):(\\d+)`, 'g')

/** Runs a bundle in this thread. Each process is one call of a function whose parameters shadow the globals. */
export class NodeCode implements Code {
  readonly path: string
  private readonly bundle: Bundle
  private compiled: ((...values: unknown[]) => Promise<void>) | undefined
  private sourceMap: SourceMap | undefined

  constructor(bundle: Bundle) {
    this.path = bundle.path
    this.bundle = bundle
  }

  async load(client: ClientProcess): Promise<unknown> {
    let exported: unknown
    const { globals, moduleNamed } = standInsOf(client)
    const scope = { ...globals, __standIn: moduleNamed, __export: (value: unknown) => (exported = value) }
    // The inner function lets a module declare a name that is also a global's.
    const source = `(${Object.keys(scope).join()}) => (async () => {\n${this.bundle.text}\n})()`
    this.compiled ??= runInThisContext(source, { filename: FILENAME, lineOffset: -1 }) as () => Promise<void>
    await this.compiled(...Object.values(scope))
    return exported
  }

  /** Node runs ticks, promises and the check for rejections between two immediates. */
  turn(work: () => void, onUncaught: (error: unknown, origin: UncaughtOrigin) => void): Promise<void> {
    return new Promise((resolve) => {
      const onRejection = (error: unknown): void => onUncaught(error, 'unhandledRejection')
      setImmediate(() => {
        process.on('uncaughtException', onUncaught).on('unhandledRejection', onRejection)
        try {
          work()
        } catch (error) {
          onUncaught(error, 'uncaughtException')
        }
      })
      setImmediate(() => {
        process.off('uncaughtException', onUncaught).off('unhandledRejection', onRejection)
        resolve()
      })
    })
  }

  placeOf(error: unknown): Place | undefined {
    this.sourceMap ??= new SourceMap(JSON.parse(this.bundle.sourceMap) as SourceMapPayload)
    for (const [, line, column] of String((Object(error) as Partial<Error>).stack).matchAll(FRAMES)) {
      const { originalSource: file, originalLine } = this.sourceMap.findEntry(
        Number(line) - 1,
        Number(column) - 1,
      ) as Partial<SourceMapping>
      if (file !== undefined && !/node_modules|^stand-in:|^<stdin>/.test(file))
        return { file, line: originalLine! + 1 }
    }
    return undefined
  }
}
