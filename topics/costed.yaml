# Each run with its price.
partitions: 4
follows_retention_days: true
config:
  cleanup.policy: delete
  retention.ms: -1
  retention.bytes: -1
  max.message.bytes: 16777216
