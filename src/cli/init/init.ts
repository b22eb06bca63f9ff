import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs'
import { dirname, extname, join, resolve } from 'node:path'
import { shellWord } from '../../scenario/shell-word.ts'
import { UsageError } from '../choices.ts'
import { print } from '../output.ts'
import { scenarioText, TEMPLATES, type Format, type Library, type Version } from './templates.ts'

export const LIBRARIES = Object.keys(TEMPLATES) as Library[]
const DEFAULT_NAME = 'redis.scenario'
const FORMATS: Partial<Record<string, Format>> = { '.ts': 'ts', '.mts': 'ts', '.mjs': 'esm', '.cjs': 'cjs' }

interface Manifest {
  readonly version?: string
  readonly type?: string
  readonly dependencies?: Record<string, string>
  readonly devDependencies?: Record<string, string>
  readonly peerDependencies?: Record<string, string>
}

/** The nearest, in this folder or one above it. */
function findUp(folder: string, name: string): string | undefined {
  if (existsSync(join(folder, name))) return join(folder, name)
  return dirname(folder) === folder ? undefined : findUp(dirname(folder), name)
}

function readManifest(path: string | undefined): Manifest {
  try {
    return path === undefined ? {} : (Object(JSON.parse(readFileSync(path, 'utf8').trim())) as Manifest)
  } catch (error) {
    throw new UsageError(`Could not read ${path}: ${(error as Error).message}`)
  }
}

/** Of a version or a range. One with no number, such as `latest`, is taken to be recent. */
function versionIn(text = ''): Version {
  const [, major = Infinity, minor = 0] = /(\d+)(?:\.(\d+))?/.exec(text) ?? []
  return { major: Number(major), minor: Number(minor) }
}

function writeNew(path: string, text: string): void {
  if (existsSync(path))
    throw new UsageError(
      `${path} exists already, and was left as it is. Name another file: npx faultline init FILE`,
    )
  try {
    mkdirSync(dirname(path), { recursive: true })
    writeFileSync(path, text, { flag: 'wx' })
  } catch (error) {
    throw new UsageError(`Could not write ${path}: ${(error as Error).message}`)
  }
}

export function init(named: string | undefined, flags: { readonly library?: Library }): void {
  const folder = resolve(dirname(named ?? '.'))
  const manifestPath = findUp(folder, 'package.json')
  const project = readManifest(manifestPath)
  const declared = { ...project.peerDependencies, ...project.devDependencies, ...project.dependencies }
  const installed = (name: string): string | undefined =>
    readManifest(findUp(folder, `node_modules/${name}/package.json`)).version

  // BullMQ and Bull bring ioredis with them, so what the project asks for counts before what is merely there.
  const asked = LIBRARIES.filter((name) => name in declared)
  const library = flags.library ?? asked[0] ?? LIBRARIES.find(installed)
  if (!library)
    throw new UsageError(
      `This project has none of ${LIBRARIES.join(', ')}. Install one, as with \`npm install ioredis\`, and run \`npx faultline init\` again.`,
    )

  const isTyped =
    'typescript' in declared ||
    existsSync(join(manifestPath ? dirname(manifestPath) : folder, 'tsconfig.json'))
  const isModule = project.type === 'module'
  const path = named ?? DEFAULT_NAME + (isTyped ? '.ts' : isModule ? '.mjs' : '.cjs')
  const format = extname(path) === '.js' ? (isModule ? 'esm' : 'cjs') : FORMATS[extname(path)]
  if (!format)
    throw new UsageError(`The file's name must end in .ts, .mts, .js, .mjs or .cjs, unlike "${path}".`)

  const version = installed(library)
  writeNew(path, scenarioText(library, versionIn(version ?? declared[library]), format))
  const others = asked.filter((name) => name !== library)
  // From version 6 on, BullMQ leaves its client to the project.
  const needed = library === 'bullmq' && version ? 'ioredis' : library
  print(
    `Wrote ${path}, for ${library}${version ? ` ${version}` : ''}.`,
    ...(others.length > 0
      ? [`For another library, run: npx faultline init FILE --library ${others.join('|')}`]
      : []),
    '',
    ...(installed(needed)
      ? []
      : [`First install:        npm install${needed in declared ? '' : ` ${needed}`}`]),
    `Run it once:          npx faultline run ${shellWord(path)}`,
    `Search for faults:    npx faultline explore ${shellWord(path)} --first`,
    '',
    'Then put calls to your own code in its clients.',
  )
}
