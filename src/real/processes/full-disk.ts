// A full disk is staged as a limit of 0 bytes on the files of one process, which takes no privilege.
import { spawnSync } from 'node:child_process'

/** The lines with which Redis gives up on a disk that it cannot write. */
export const GIVES_UP = /Can't recover from AOF write error|Replica was unable to write command to disk/

export function hasPrlimit(): boolean {
  return spawnSync('prlimit', ['--version']).status === 0
}

/** A program and its arguments, such that a write past the limit fails, where the signal for that would kill it. */
export function survivingFullDisk(
  isFull: boolean,
  path: string,
  words: readonly string[],
): [string, string[]] {
  const setUp = `trap '' XFSZ; ulimit -c 0${isFull ? '; ulimit -S -f 0' : ''}`
  return ['/bin/sh', ['-c', `${setUp}; exec "$0" "$@"`, path, ...words]]
}

/** Only the soft limit moves, so that it can be raised again, as far as the hard one. */
export function setFull(pid: number, isFull: boolean): void {
  const prlimit = (...words: string[]): string => {
    const { status, stdout, stderr } = spawnSync('prlimit', ['--pid', String(pid), ...words], {
      encoding: 'latin1',
    })
    if (status !== 0) throw new Error(`prlimit could not set the limit on a server's files: ${stderr}`)
    return stdout.trim()
  }
  prlimit(`--fsize=${isFull ? 0 : prlimit('--fsize', '--output=HARD', '--noheadings')}:`)
}
