const QUIET_MS = 1000
const LOGGED_EVERY_MS = 5000
const ERASE_LINE = '\r\x1b[K'

export function print(...lines: string[]): void {
  process.stdout.write(`${lines.join('\n')}\n`)
}

/** A stranger's text must not be able to command the terminal. */
export function printable(text: string): string {
  return text.replace(/[^\P{Cc}\n\t]/gu, (code) => `\\x${code.charCodeAt(0).toString(16).padStart(2, '0')}`)
}

export function printJson(value: unknown): void {
  print(JSON.stringify(value, null, 2))
}

/** Indented rows with their columns in line. Only the last column may hold wide characters, such as Chinese. */
export function table(rows: readonly (readonly string[])[]): string[] {
  const widthOf = (column: number): number => Math.max(...rows.map((row) => row[column]?.length ?? 0))
  return rows.map((row) =>
    `  ${row.map((cell, column) => cell.padEnd(widthOf(column))).join('  ')}`.trimEnd(),
  )
}

/** Reports long work on standard error: one line that changes on a terminal, and a line now and then elsewhere. */
export class Progress {
  private nextMs = performance.now() + QUIET_MS
  private isShowing = false

  update(text: string): void {
    const { stderr } = process
    if (performance.now() < this.nextMs) return
    if (stderr.isTTY) {
      stderr.write(ERASE_LINE + text.slice(0, stderr.columns - 1))
      this.isShowing = true
    } else {
      stderr.write(`${text}\n`)
      this.nextMs = performance.now() + LOGGED_EVERY_MS
    }
  }

  /** A line that stays. */
  note(text: string): void {
    this.clear()
    process.stderr.write(`${text}\n`)
  }

  clear(): void {
    if (this.isShowing) process.stderr.write(ERASE_LINE)
    this.isShowing = false
  }
}
