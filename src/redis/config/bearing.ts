// What becomes of each line of a configuration. To make a setting take effect, move it to MODELLED_SETTINGS and read it.
// One that is neither there nor listed here is not modelled, and a run that is given it says so.
import type { Bytes } from '../../resp/bytes.ts'
import type { NamedSetting } from './config.ts'
import { MODELLED_SETTINGS } from './settings.ts'

export type Bearing = 'takes-effect' | 'no-bearing' | 'not-modelled'

const names = (text: string): ReadonlySet<string> => new Set(text.split(/\s+/))

/** Logs, process management, leftover files, and the tuning of what only another setting turns on. */
export const NO_BEARING = names(
  `acl-pubsub-default acllog-max-len active-defrag-cycle-max active-defrag-cycle-min active-defrag-ignore-bytes
  active-defrag-max-scan-fields active-defrag-threshold-lower active-defrag-threshold-upper always-show-logo
  aof-disable-auto-gc aof-timestamp-enabled aof_rewrite_cpulist bgsave_cpulist bio_cpulist crash-log-enabled
  crash-memcheck-enabled daemonize disable-thp ignore-warnings jemalloc-bg-thread logfile loglevel oom-score-adj
  oom-score-adj-values pidfile proc-title-template protected-mode rdb-del-sync-files server_cpulist set-proc-title
  shutdown-on-sigint shutdown-on-sigterm socket-mark-id supervised syslog-enabled syslog-facility syslog-ident
  tls-auth-clients tls-ca-cert-dir tls-ca-cert-file tls-cert-file tls-ciphers tls-ciphersuites tls-client-cert-file
  tls-client-key-file tls-client-key-file-pass tls-dh-params-file tls-key-file tls-key-file-pass
  tls-prefer-server-ciphers tls-protocols tls-session-cache-size tls-session-cache-timeout tls-session-caching
  unixsocketperm use-exit-on-panic watchdog-period`,
)

/** A server's address, files and role. A file that is given to every node cannot decide them: the topology does. */
export const PLACEMENT = names(
  `appenddirname appendfilename bind bind-source-addr cluster-announce-bus-port cluster-announce-hostname
  cluster-announce-ip cluster-announce-port cluster-announce-tls-port cluster-config-file cluster-enabled cluster-port
  dbfilename dir port replica-announce-ip replica-announce-port replicaof unixsocket`,
)

/** Lines of a file that are no settings to CONFIG GET, and are not modelled. */
export const UNMODELLED_DIRECTIVES = names('include loadmodule user')

/** Redis 7.0 accepts these in a file, and ignores them. */
export const OBSOLETE_DIRECTIVES = names(
  'list-max-ziplist-entries list-max-ziplist-value lua-replicate-commands',
)

const LATER_SETTINGS = {
  '7.2': names(
    `cluster-announce-human-nodename cluster-ping-interval locale-collate set-max-listpack-entries
    set-max-listpack-value`,
  ),
  '7.4': names(
    `aof-rewrite-cpulist bgsave-cpulist bio-cpulist hide-user-data-from-log max-new-connections-per-cycle
    max-new-tls-connections-per-cycle server-cpulist`,
  ),
}

/** The version of Redis that brought a setting which 7.0 lacks. */
export function laterVersionOf(name: string): string | undefined {
  return Object.entries(LATER_SETTINGS).find(([, settings]) => settings.has(name))?.[0]
}

/** `text` is a normalised value. */
export function bearingOf(setting: NamedSetting, text: Bytes): Bearing {
  if (NO_BEARING.has(setting.name)) return 'no-bearing'
  return setting.name in MODELLED_SETTINGS && setting.isModelled?.(text) !== false
    ? 'takes-effect'
    : 'not-modelled'
}
