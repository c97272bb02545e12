# The record of truth: all else can be rebuilt from it. Keys are not read. It may have any number of partitions.
partitions: 4
follows_retention_days: true
config:
  cleanup.policy: delete
  retention.ms: -1
  retention.bytes: -1
  max.message.bytes: 8388608
