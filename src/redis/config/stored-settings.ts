import {
  formerly,
  hidden,
  immutable,
  INT_MAX,
  long,
  memory,
  NO,
  oneOf,
  text,
  UINT64_MAX,
  UINT_MAX,
  whole,
  YES,
  type Setting,
} from './kinds.ts'
import { HOST_NAME, OOM_SCORES, PERCENTILES, SHUTDOWN_MODE, TITLE_TEMPLATE } from './special-kinds.ts'

const ANY_PORT = whole(0, 0, 65_535)
const SYSLOG_FACILITIES = ['user', ...Array.from({ length: 8 }, (_, index) => `local${index}`)]

function each(names: string, setting: Setting): Record<string, Setting> {
  return Object.fromEntries(names.split(/\s+/).map((name) => [name, setting]))
}

/** Settings that are checked and kept, and that nothing in the model reads. bearing.ts says which of them matter. */
export const STORED_SETTINGS: Readonly<Record<string, Setting>> = {
  ...each(
    `activerehashing aof-load-truncated aof-rewrite-incremental-fsync aof-use-rdb-preamble
    crash-log-enabled crash-memcheck-enabled dynamic-hz jemalloc-bg-thread protected-mode
    rdb-save-incremental-fsync rdbcompression tls-session-caching`,
    YES,
  ),
  ...each(
    `activedefrag aof-disable-auto-gc aof-timestamp-enabled
    rdb-del-sync-files repl-disable-tcp-nodelay tls-cluster
    lazyfree-lazy-server-del no-appendfsync-on-rewrite
    tls-prefer-server-ciphers`,
    NO,
  ),
  ...each('disable-thp rdbchecksum set-proc-title', immutable(YES)),
  ...each('always-show-logo daemonize io-threads-do-reads syslog-enabled', immutable(NO)),
  ...each(
    `bind-source-addr cluster-announce-ip ignore-warnings tls-ca-cert-dir
    tls-ca-cert-file tls-cert-file tls-ciphers tls-ciphersuites tls-client-cert-file tls-client-key-file
    tls-client-key-file-pass tls-dh-params-file tls-key-file tls-key-file-pass tls-protocols`,
    text(),
  ),
  ...each('aof_rewrite_cpulist bgsave_cpulist bio_cpulist logfile pidfile server_cpulist', immutable(text())),
  ...each('cluster-announce-bus-port cluster-announce-port cluster-announce-tls-port', ANY_PORT),
  'rdb-key-save-delay': hidden(whole(0, -INT_MAX - 1)),
  ...each('shutdown-on-sigint shutdown-on-sigterm', SHUTDOWN_MODE),
  'acl-pubsub-default': oneOf('resetchannels', ['allchannels', 'resetchannels']),
  'acllog-max-len': long(128),
  'active-defrag-cycle-max': whole(25, 1, 99),
  'active-defrag-cycle-min': whole(1, 1, 99),
  'active-defrag-ignore-bytes': memory(100 * 2 ** 20, 1),
  'active-defrag-max-scan-fields': long(1000, 1),
  'active-defrag-threshold-lower': whole(10, 0, 1000),
  'active-defrag-threshold-upper': whole(100, 0, 1000),
  appenddirname: immutable(text('appendonlydir')),
  appendfilename: immutable(text('appendonly.aof')),
  bind: text('* -::*'),
  'cluster-announce-hostname': HOST_NAME,
  'cluster-config-file': immutable(text('nodes.conf')),
  'cluster-link-sendbuf-limit': memory(0, 0, UINT64_MAX),
  'cluster-migration-barrier': whole(1),
  'cluster-port': immutable(ANY_PORT),
  'cluster-preferred-endpoint-type': oneOf('ip', ['ip', 'hostname', 'unknown-endpoint']),
  dbfilename: { ...text('dump.rdb'), access: 'protected' },
  dir: { ...text('.'), access: 'protected' },
  'io-threads': immutable(whole(1, 1, 128)),
  'latency-monitor-threshold': long(0),
  'latency-tracking-info-percentiles': PERCENTILES,
  'list-compress-depth': whole(0),
  loglevel: oneOf('notice', ['debug', 'verbose', 'notice', 'warning']),
  'oom-score-adj': oneOf('no', ['no', 'yes', 'relative', 'absolute']),
  'oom-score-adj-values': OOM_SCORES,
  'proc-title-template': TITLE_TEMPLATE,
  'replica-lazy-flush': formerly('slave-lazy-flush', NO),
  'sanitize-dump-payload': oneOf('no', ['no', 'yes', 'clients']),
  'socket-mark-id': immutable(whole(0, 0, UINT_MAX)),
  supervised: immutable(oneOf('no', ['upstart', 'systemd', 'auto', 'no'])),
  'syslog-facility': immutable(oneOf('local0', SYSLOG_FACILITIES)),
  'syslog-ident': immutable(text('redis')),
  'tcp-backlog': immutable(whole(511)),
  'tcp-keepalive': whole(300),
  'tls-auth-clients': oneOf('yes', ['no', 'yes', 'optional']),
  'tls-session-cache-size': whole(20_480),
  'tls-session-cache-timeout': whole(300),
  unixsocketperm: immutable(whole(0, 0, 777)),
  'use-exit-on-panic': hidden(NO),
  'watchdog-period': hidden(whole(0)),
}
