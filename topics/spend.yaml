# The totals. One partition, so that a reader sees whole commits. Short segments let compaction keep up.
partitions: 1
follows_retention_days: false
config:
  cleanup.policy: compact
  max.message.bytes: 16777216
  segment.bytes: 134217728
  segment.ms: 86400000
