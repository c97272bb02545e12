# Records that could not be read. It takes larger messages than the runs topic.
partitions: 1
follows_retention_days: true
config:
  cleanup.policy: delete
  retention.ms: -1
  retention.bytes: -1
  max.message.bytes: 16777216
