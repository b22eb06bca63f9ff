import { isBuiltin } from 'node:module'
import { dirname, resolve } from 'node:path'
import { build, type BuildFailure, type Plugin } from 'esbuild'
import { CodeProblem } from '../problem.ts'

/** A user's file and all that it imports, as plain data that another thread or process can run. */
export interface Bundle {
  /** The file, as its user named it. */
  readonly path: string
  /** The body of an async function. It takes what it does not hold from `__standIn`, and gives the file's exports to `__export`. */
  readonly text: string
  readonly sourceMap: string
}

/** Node's modules and `faultline` come from the process that runs the bundle. */
const standIns: Plugin = {
  name: 'stand-ins',
  setup(bundler) {
    bundler.onResolve({ filter: /^[^.]/ }, ({ path }) =>
      path === 'faultline' || isBuiltin(path)
        ? { path: path.replace(/^node:/, ''), namespace: 'stand-in' }
        : undefined,
    )
    bundler.onLoad({ filter: /./, namespace: 'stand-in' }, ({ path }) => ({
      contents: `module.exports = __standIn(${JSON.stringify(path)})`,
    }))
  },
}

/** Throws a `CodeProblem`. */
export async function bundleFile(path: string): Promise<Bundle> {
  const file = resolve(path)
  try {
    const { outputFiles } = await build({
      stdin: {
        contents: `import exported from ${JSON.stringify(file)}; __export(exported)`,
        resolveDir: dirname(file),
      },
      bundle: true,
      write: false,
      platform: 'node',
      format: 'esm',
      outfile: 'bundle.js',
      sourcemap: 'external',
      sourcesContent: false,
      logLevel: 'silent',
      define: { __dirname: JSON.stringify(dirname(file)) },
      plugins: [standIns],
    })
    const [sourceMap, text] = outputFiles.map((output) => output.text) as [string, string]
    return { path, text, sourceMap }
  } catch (error) {
    const [first] = (error as Partial<BuildFailure>).errors ?? []
    if (!first) throw error
    const { file = path, line } = first.location ?? {}
    throw new CodeProblem('does-not-build', { cause: first.text }, { file, line })
  }
}
