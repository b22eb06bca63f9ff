import { accessSync, constants, realpathSync, renameSync, rmSync, statSync, writeFileSync } from 'node:fs'
import { dirname, join, sep } from 'node:path'
import { SetupError } from '../../real/setup-error.ts'
import type { Setup } from '../../scenario/setup.ts'
import { runJsonOf } from '../../saved/run-limits.ts'
import { runFileName, withAccount, type SavedRun } from '../../saved/saved-run.ts'
import { UsageError } from '../choices.ts'
import { printable } from '../output.ts'

/** The file itself, past any link. Throws if it could not be written. */
function writable(path: string, scriptPath: string | undefined): string {
  const found = statSync(path, { throwIfNoEntry: false })
  const file = found ? realpathSync(path) : path
  if (found) {
    if (!found.isFile()) throw new Error('it is not a regular file')
    if (scriptPath !== undefined && file === realpathSync(scriptPath))
      throw new Error('it is the script itself')
    accessSync(file, constants.W_OK)
  }
  writeFileSync(draftOf(file), '', { flag: 'wx' })
  rmSync(draftOf(file))
  return file
}

function draftOf(file: string): string {
  return join(dirname(file), `.faultline-${process.pid}.tmp`)
}

function causeOf({ code, message }: NodeJS.ErrnoException): string {
  return code === 'ENOENT' ? 'the folder does not exist' : printable(message)
}

/** Where `--save` puts each setup's run. It refuses now what would fail once the runs are over. */
export function placesFor(path: string, setups: readonly Setup[], scriptPath?: string): string[] {
  return placesOf(
    path,
    setups.map((setup) => `${runFileName(setup)}.json`),
    scriptPath,
  )
}

/** `names` are what the files are called if the path is a folder. */
export function placesOf(path: string, names: readonly string[], scriptPath?: string): string[] {
  try {
    if (path === '') throw new Error('the path is empty')
    const isFolder = path.endsWith(sep) || statSync(path, { throwIfNoEntry: false })?.isDirectory()
    if (!isFolder && names.length > 1)
      throw new Error(
        `a file holds one run, and there are ${names.length}. Choose a --variant, or name a folder that exists`,
      )
    return names.map((name) => writable(isFolder ? join(path, name) : path, scriptPath))
  } catch (error) {
    throw new UsageError(`Cannot save to "${printable(path)}": ${causeOf(error as Error)}.`)
  }
}

export async function saveRun(file: string, saved: SavedRun): Promise<void> {
  writeRun(file, await withAccount(saved))
}

/** The file appears whole or not at all. */
export function writeRun(file: string, saved: Pick<SavedRun, 'trace'>): void {
  try {
    writeFileSync(draftOf(file), runJsonOf(saved), { flag: 'wx', flush: true })
    renameSync(draftOf(file), file)
  } catch (error) {
    rmSync(draftOf(file), { force: true })
    throw new SetupError(`Cannot save to "${printable(file)}": ${causeOf(error as Error)}`)
  }
}
