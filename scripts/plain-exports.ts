import { parseSync, type Plugin } from 'vite'

const SOURCE_FILE = /\/src\/.*(?<!\.test)\.ts$/

/** Not `let`, which may change, nor what is passed on from another module, which may not have loaded yet. */
function fixedExports(code: string, file: string): string[] {
  return parseSync(file, code).program.body.flatMap((statement) => {
    const declared = statement.type === 'ExportNamedDeclaration' ? statement.declaration : undefined
    if (declared?.type === 'FunctionDeclaration' || declared?.type === 'ClassDeclaration')
      return [declared.id!.name]
    if (declared?.type !== 'VariableDeclaration' || declared.kind !== 'const') return []
    return declared.declarations.flatMap(({ id }) => (id.type === 'Identifier' ? [id.name] : []))
  })
}

/**
 * Vitest reads each import through a getter on a dictionary, at every use, which slows the model by about a fifth.
 * Once a module has loaded, this turns its exports into plain fields. They can then no longer be spied on.
 */
export function plainExports(): Plugin {
  return {
    name: 'faultline:plain-exports',
    enforce: 'post',
    transform(code, id) {
      if (!SOURCE_FILE.test(id)) return null
      const fields = fixedExports(code, id).map((name) => `${name}: { value: ${name} }`)
      const ending = `
        import * as ownExports from ${JSON.stringify(id)}
        Object.defineProperties(ownExports, { ${fields.join(', ')} })
        // V8 gives a dictionary a fixed shape when it is listed as a prototype.
        for (const _ in Object.create(ownExports));`
      return fields.length > 0 ? { code: code + ending, map: null } : null
    },
  }
}
