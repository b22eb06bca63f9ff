export const en = {
  table: 'The table of deadlines',
  live: 'alive',
  dead: 'dead, still in memory',
  freed: 'just freed',
  cells:
    '{bucketCount} buckets, {each} to a cell. The latest pass is shaded, and its start is enlarged below.',
  cellsAlone: '{bucketCount} buckets, {each} to a cell. The latest pass is shaded.',
  strip: 'Each column is a numbered bucket, with its keys. The pass walked the shaded ones.',
  pass: 'This pass walked {buckets} {buckets|bucket|buckets}, looked at {sampled} {sampled|key|keys} and freed {expired}.',
  noPass: 'The sweep is not walking the table.',
  noTable: 'This run recorded no pass of the sweep, so its buckets are unknown.',
  chart: 'Short-lived keys freed',
  deadline: 'keys expire',
  target: 'nine tenths in {withinMs}',
}
