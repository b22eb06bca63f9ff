import { Argument, program } from 'commander'
import { avalanche } from './avalanche.ts'
import { commands } from './commands.ts'
import { growth } from './growth.ts'
import { lockLoss } from './lock-loss.ts'
import { mixed } from './mixed.ts'
import { ownCode } from './own-code.ts'
import { page } from './page.ts'
import { production } from './production.ts'
import { formatRow, isMet, type Row } from './row.ts'

const BENCHMARKS: Readonly<Record<string, () => Promise<Row[]>>> = {
  mixed,
  commands,
  avalanche,
  production,
  'lock-loss': lockLoss,
  'own-code': ownCode,
  growth,
  page,
}

async function bench(names: string[], { json }: { json?: boolean }): Promise<void> {
  const results: object[] = []
  for (const benchmark of names) {
    const rows = await BENCHMARKS[benchmark]!()
    results.push(...rows.map((row) => ({ benchmark, ...row, isMet: isMet(row) })))
    if (!json) console.log(`${rows.map(formatRow).join('\n')}\n`)
  }
  if (json) console.log(JSON.stringify(results, undefined, 2))
}

const NAMES = Object.keys(BENCHMARKS)
await program
  .name('npm run bench --')
  .addArgument(new Argument('[names...]', 'the benchmarks to run').choices(NAMES).default(NAMES, 'all'))
  .option('--json', 'print one JSON value')
  .action(bench)
  .parseAsync()
