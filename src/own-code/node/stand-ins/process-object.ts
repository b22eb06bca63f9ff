import { Console } from 'node:console'
import { EventEmitter } from 'node:events'
import { isBuiltin } from 'node:module'
import { constants } from 'node:os'
import { Readable, Writable } from 'node:stream'
import { membersNamed, type Members } from '../../process/globals.ts'
import { withStopwatches, type Print } from '../../process/output.ts'
import { BOOTED_US, GIB, processObjectOf } from '../../process/process-object.ts'
import type { ClientProcess } from '../../process/process.ts'
import { copyOf } from './module-copy.ts'

const FACTS =
  'arch argv0 config cwd execPath features getegid geteuid getgid getuid platform release version versions'
const facts = membersNamed(FACTS.split(' '), (name) => Reflect.get(process, name))
/** To read the real environment is slow, and a search starts many processes. */
let environment: NodeJS.ProcessEnv | undefined

export function processOf(
  client: ClientProcess,
  print: Print,
  moduleNamed: (name: string) => unknown,
): Members {
  return processObjectOf(client, print, {
    EventEmitter,
    Readable,
    Writable,
    nextTick: (work) => process.nextTick(work),
    environment: () => (environment ??= { ...process.env }),
    signals: constants.signals,
    members: {
      ...facts,
      // As under a test runner, the program is not the user's file, so its code for that case stays idle.
      argv: process.argv.slice(0, 2),
      resourceUsage: () => membersNamed(Object.keys(process.resourceUsage()), () => 0),
      getActiveResourcesInfo: () => [],
      umask: () => 0o22,
      setSourceMapsEnabled() {},
      getBuiltinModule: (name: string) =>
        isBuiltin(name) ? moduleNamed(name.replace(/^node:/, '')) : undefined,
    },
  })
}

export function consoleOf(client: ClientProcess, stdout: Writable, stderr: Writable): Console {
  return Object.assign(withStopwatches(client, new Console({ stdout, stderr, colorMode: false })), {
    Console,
  })
}

/** Node's `os`, for a machine that is named after its client and is the same wherever the run is made. */
export function osOf(client: ClientProcess): Members {
  const cpu = () => ({
    model: 'simulated',
    speed: 3000,
    times: { user: 0, nice: 0, sys: 0, idle: 0, irq: 0 },
  })
  const loopback = { address: '127.0.0.1', netmask: '255.0.0.0', family: 'IPv4', mac: '00:00:00:00:00:00' }
  return copyOf('os', {
    hostname: () => client.name,
    uptime: () => (BOOTED_US + client.uptimeUs) / 1e6,
    availableParallelism: () => 2,
    cpus: () => [cpu(), cpu()],
    loadavg: () => [0, 0, 0],
    totalmem: () => 8 * GIB,
    freemem: () => 4 * GIB,
    networkInterfaces: () => ({ lo: [{ ...loopback, internal: true, cidr: '127.0.0.1/8' }] }),
    setPriority() {},
  })
}
