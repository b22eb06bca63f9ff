import { readdirSync, readlinkSync } from 'node:fs'

function folderOf(pid) {
  try {
    return readlinkSync(`/proc/${pid}/cwd`)
  } catch {
    return ''
  }
}

/** The ids of the processes that work under this folder, even if it has been removed. Linux only. */
export function processesUnder(folder) {
  return readdirSync('/proc')
    .filter((name) => /^\d+$/.test(name) && folderOf(name).startsWith(`${folder}/`))
    .map(Number)
}

export function leftoversIn(folder) {
  return [...processesUnder(folder), ...readdirSync(folder)]
}
