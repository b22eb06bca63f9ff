import type { InfoFields } from '../commands/server/info.ts'
import type { RedisNode } from '../node.ts'

/** The persistence section of INFO. */
export function persistenceInfo({ config, loading, persistence, stats }: RedisNode): InfoFields {
  const { aof, child, health, isRewriteScheduled } = persistence
  return {
    loading: Number(loading.isOn),
    async_loading: 0,
    rdb_changes_since_last_save: persistence.changes,
    rdb_bgsave_in_progress: Number(child?.kind === 'rdb'),
    rdb_last_save_time: persistence.savedAtSeconds,
    rdb_last_bgsave_status: health.hasSaveFailed ? 'err' : 'ok',
    rdb_saves: stats.saves,
    aof_enabled: Number(config.appendonly),
    aof_rewrite_in_progress: Number(child?.kind === 'aof'),
    aof_rewrite_scheduled: Number(isRewriteScheduled),
    aof_last_bgrewrite_status: health.hasRewriteFailed ? 'err' : 'ok',
    aof_rewrites: stats.rewrites,
    aof_last_write_status: health.hasAppendFailed ? 'err' : 'ok',
    ...(config.appendonly && {
      aof_current_size: aof?.log.bytes ?? 0,
      aof_base_size: aof?.baseBytes ?? 0,
      aof_pending_rewrite: Number(isRewriteScheduled),
      aof_buffer_length: aof?.bufferBytes ?? 0,
      aof_pending_bio_fsync: Number(aof?.isSyncing ?? false),
      aof_delayed_fsync: stats.delayedFsyncs,
    }),
    ...loading.info,
  }
}
